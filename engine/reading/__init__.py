"""From bytes to a checked tree in which every value knows its place."""
