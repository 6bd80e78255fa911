"""The GM's app: one page over the jobs.

`application` answers requests and needs no socket or thread. `launch/` serves it on this computer.
"""
