"""Correcting a photographed sheet."""
