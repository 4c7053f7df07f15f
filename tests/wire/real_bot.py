"""The exalted-bot command, pointed at the fake Discord: python real_bot.py PORT [arguments]"""

import sys

from loopback import point_at

from bot.cli import main

point_at(sys.argv[1])
main(sys.argv[2:])
