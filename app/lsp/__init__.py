"""The language server, which `trampel lsp` and both of trampel's own editors run."""
