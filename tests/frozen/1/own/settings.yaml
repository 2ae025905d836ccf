safe_from: 8
