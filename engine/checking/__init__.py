"""The semantic analysis: it turns the trees of rule files into the model.

It goes on past errors, to find them all. `loading.py` is the way in, and `loader.py` drives one pass.
"""
