"""What readers can do beside the story: `reactions`, a `chat` and `follows`. None of it is in the log.

Each change raises the fight's `audience_version`. From that, `news` says what a page lacks, and `live` sends it.
"""
