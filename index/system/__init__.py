"""Child processes, jobs, the disk, the network and the data folder. Knows no wiki."""
