"""Sockets, and announcing a change to the sockets of every process."""
