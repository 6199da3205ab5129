"""Real outages of the test database. They need a test that commits."""

import logging
import resource
from contextlib import contextmanager

import pytest
from django.db import connection, connections

sqlite_only = pytest.mark.sqlite_only


@contextmanager
def lock_held():
    """Another connection holds what every save in a group, every tap and every session needs."""
    other = connections.create_connection("default")
    with other.cursor() as cursor:
        if other.vendor == "sqlite":
            cursor.execute("BEGIN IMMEDIATE")
        else:
            cursor.execute("BEGIN; LOCK groups_group, live_sheet, django_session IN EXCLUSIVE MODE")
    try:
        yield other.connection
    finally:
        other.close()


@contextmanager
def no_room():
    """The database cannot grow by a page."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        yield
    finally:
        connection.close()


@contextmanager
def no_writing():
    """This process cannot write a byte to any file."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    logging.disable()  # its output may be a file too
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        logging.disable(logging.NOTSET)
