"""The bundled rule packs: one folder of YAML each."""
