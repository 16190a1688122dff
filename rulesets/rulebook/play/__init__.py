"""The interpreter. All that is still to happen is a stack of tasks in the state, so a move can stop for an answer."""
