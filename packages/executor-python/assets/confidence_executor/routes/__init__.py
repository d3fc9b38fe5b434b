"""Requests through an application's own routing, in process: what all the frameworks' adapters share."""
