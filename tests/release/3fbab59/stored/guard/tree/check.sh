test $(sh add.sh 2 1) = 3
