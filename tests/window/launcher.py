"""Runs the real program, and answers a test's questions about it.

Each line of standard input is a Python expression, which is evaluated between two passes of the
loop with `app` in scope. Its value goes to standard output as a line of JSON.
"""

import json
import multiprocessing
import os
import queue
import sys
import threading
from collections import Counter

import pygame

from board.cli import main
from board.ui.shell.app import App

questions = queue.SimpleQueue()
heard = Counter()
real_step = App.step


def listen(descriptor):
    with os.fdopen(descriptor, encoding="utf-8") as lines:
        for line in lines:
            questions.put(line)


def step(app, now, events):
    moving = real_step(app, now, events)
    heard.update(pygame.event.event_name(event.type) for event in events)
    while not questions.empty():
        try:
            answer = {"value": eval(questions.get(), {**globals(), "app": app})}
        except Exception as error:
            answer = {"error": repr(error)}
        print(json.dumps(answer, default=list), flush=True)
    return moving


if __name__ == "__main__":
    multiprocessing.freeze_support()
    # On Windows, a worker process cannot start while its standard input is being read here.
    private = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    App.step = step
    threading.Thread(target=listen, args=[private], daemon=True).start()
    sys.exit(main())
