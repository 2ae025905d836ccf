player: rot
figures:
- {id: e1, kind: elephant, owner: rot, moving: true}
- {kind: warrior, owner: rot, rides: e1, count: 2}
- {kind: warrior, owner: blau, count: 3}
- {kind: archer, owner: blau}
# Made under the settings below. The page restores them; on the command line, give them with --set.
# trampel: {"saved": "a838dd9944", "settings": {"stand_base": 11}}
