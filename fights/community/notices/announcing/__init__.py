"""The site's own Discord channels.

`outbox.announce` notes that something is news. When its turn comes, its purpose's writer makes the message, usually
with `messages.embed`. `fights` and `pings` have the writers of this app, and another app can add its own.
"""
