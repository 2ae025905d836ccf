"""Each backend writes a diagram or a scene in one file format. `render/formats.py` lists the formats."""
