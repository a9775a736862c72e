"""Stored runs become estimates with intervals."""
