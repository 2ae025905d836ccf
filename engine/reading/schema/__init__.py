"""Validates trees against the JSON Schemas, and repairs them so that checking can go on."""
