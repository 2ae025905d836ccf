"""Answers what an editor asks about a folder of rules, such as completions and references."""
