"""A language model that writes the partner's prose, if the host has one. It is told of moves, and makes none.

`asking` decides whether to ask, and how long to wait. `briefing` is all that is sent, `server` sends it, and
`tidying` makes the reply fit to post.
"""
