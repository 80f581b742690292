"""The compiled search, which is one piece of machine code for every game of blocks.

Other packages come in through `entry`, because nearly every other module here loads Numba.
Each of these layers imports only those above it:

- `machine/` holds a position as bytes, and has the rules and the move lists.
- `evaluation/` values a position by a weighted sum, and `network/` by a small neural network.
- `kernel/` searches and plays games out. Python calls it through `kernel.tasks.run`.
- `engine` sets the kernel up for one game. `hints`, `solver` and `win_chance` use an engine.
- `training/` finds the weights and the networks by self-play.
"""
