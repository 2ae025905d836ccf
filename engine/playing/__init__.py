"""Plays a flow: `Procedure` holds the loaded rules and starts runs, and `Run` takes the players' answers."""
