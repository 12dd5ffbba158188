"""The layers that make up a Journey, each built on the one before.

whereabouts (state, clock, place, journal) < holdings (resources, conditions, flags)
< trials (modifiers, dice, tests) < movement < effects < scenes < cycles < history (undo, reroll)
< orders (actions from words) < master (the GM's commands) < commands < offers.
"""
