"""Makes one random slip of the pen in a text."""

import re


def mutated(text, rng):
    lines = text.splitlines()
    at = rng.choice([n for n, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")])
    tokens = re.findall(r"\w+|\s+|.", lines[at])
    parts, n = (lines, at) if rng.random() < 0.4 else (tokens, rng.randrange(len(tokens)))
    match rng.choice(["delete", "repeat", "swap", "misspell", "indent", "borrow"]):
        case "delete":
            del parts[n]
        case "repeat":
            parts.insert(n, parts[n])
        case "swap":
            other = rng.randrange(len(parts))
            parts[n], parts[other] = parts[other], parts[n]
        case "misspell":
            place = rng.randrange(len(parts[n]))
            parts[n] = (
                parts[n][:place]
                + rng.choice(["", "x", "0", ":", "'", "[", "{", ",", "-", "#"])
                + parts[n][place + 1 :]
            )
        case "indent":
            parts[n] = " " * rng.choice([0, 1, 2, 4, 6, 8, 10]) + parts[n].lstrip()
        case "borrow":
            parts[n] = rng.choice(re.findall(r"\w+", text) if parts is tokens else lines)
    lines[at : at + 1] = ["".join(tokens)] if parts is tokens else lines[at : at + 1]
    return "\n".join(lines)
