#!/bin/sh
# The commits of the repository around the current folder, as a table.
printf 'id\tsubject\n'
git log --format='%h%x09%s'
