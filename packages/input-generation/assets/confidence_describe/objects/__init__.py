"""Describes classes: how to build an instance and use it, or how to stand in for one."""
