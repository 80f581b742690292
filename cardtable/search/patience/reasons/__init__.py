"""This package words the reasons that tell a player why a hint is worth following.

`explain` is the way in. `cards` words the move of a card, and `stock` a draw or a redeal. Both read
their facts from `step` and `outcome`, and say nothing that depends on an unseen card.
"""
