"""The write path: every change to a fight, and who may see one."""
