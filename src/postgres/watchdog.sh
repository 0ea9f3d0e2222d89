#!/bin/sh
# Runs the postmaster given as arguments, and ends when it does. When standard input closes, as it
# does however Kotra ends, asks the postmaster for a fast, clean shutdown.

# A service manager may signal every process at once, and the watch has to outlast that.
trap '' HUP INT TERM

exec 3<&0 </dev/null
"$@" 3<&- &
postmaster=$!

{
    read -r _ <&3
    # Repeated, since a postmaster ignores the signal in its first moments.
    while kill -INT "$postmaster"; do sleep 1; done
} >/dev/null 2>&1 &
watcher=$!

wait "$postmaster"
kill -KILL "$watcher"
wait "$watcher" 2>/dev/null
