"""The appraisal that self-play teaches: a small network, for some families of games.

`describing` and `chains` list what it is told, `network` values that, and `fitting` corrects it.
`families` says which specs have one.
"""
