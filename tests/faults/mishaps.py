"""What can befall a command. Its moments are its exchanges with PostgreSQL, so that a seed finds the same one again."""

import itertools
import multiprocessing
import os
import random
import signal
import time
import traceback
from contextlib import contextmanager, suppress
from unittest.mock import patch

import psycopg

from hopper.db.cluster import Cluster
from tests.driver import Result

KILLED = -signal.SIGKILL
_PATIENCE_SECONDS = 300


class CrashingCluster(Cluster):
    def crash(self):
        """No checkpoint is written, so the next start is a recovery."""
        self._run("pg_ctl", "stop", "-w", "-mimmediate", "-D{}/data")


@contextmanager
def at_each_moment(act):
    """Calls `act` with the moment's number, and with what would send its statement."""
    moments, wait = itertools.count(), psycopg.Connection.wait

    def waiting(connection, exchange, *arguments, **options):
        act(next(moments), exchange)
        return wait(connection, exchange, *arguments, **options)

    with patch.object(psycopg.Connection, "wait", waiting):
        yield moments


class Forked:
    """A command in a process of its own. Forking spares the start of an interpreter."""

    def __init__(self, hopper, command, act):
        context = multiprocessing.get_context("fork")
        self._answers, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=self._run, args=(hopper, command, act, sender), daemon=True)
        self._process.start()
        sender.close()

    @staticmethod
    def _run(hopper, command, act, sender):
        try:
            with at_each_moment(act):
                sender.send(hopper(*command, expect=None))
        except Exception:
            sender.send(traceback.format_exc())

    def result(self):
        answer = None
        with self._answers, suppress(EOFError):
            if not self._answers.poll(_PATIENCE_SECONDS):
                self._process.kill()
                raise AssertionError("The command hangs.")
            answer = self._answers.recv()
        self._process.join()
        assert not isinstance(answer, str), answer
        return answer or Result(self._process.exitcode, "", "")


def kill(hopper, command, moment):
    """At an odd moment the statement is sent first, so that the server may finish it for a client that is dead."""

    def act(now, exchange):
        if now == moment:
            if moment % 2:
                next(exchange, None)
            os.kill(os.getpid(), signal.SIGKILL)

    return Forked(hopper, command, act).result()


def restart(hopper, command, moment, cluster, stop, is_back_at_once):
    """Returns the result, and whether the command lasted until that moment."""
    stopped = multiprocessing.Event()  # A flow runs in a fork.

    def act(now, _exchange):
        if now == moment:
            stop()
            stopped.set()
            if is_back_at_once:
                cluster.start()

    try:
        with at_each_moment(act):
            return hopper(*command, expect=None), stopped.is_set()
    finally:
        if stopped.is_set():
            cluster.start()


def race(hopper, commands, chance):
    def stumbling(own_chance):
        return lambda *_: own_chance.random() < 0.05 and time.sleep(0.03)

    runners = [Forked(hopper, command, stumbling(random.Random(chance.random()))) for command in commands]
    return [runner.result() for runner in runners]
