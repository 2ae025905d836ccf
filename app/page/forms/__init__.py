"""The page's forms: their controls, the commands that they send, and how those are carried out."""
