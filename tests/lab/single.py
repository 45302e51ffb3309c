from tablewright.lab.simulation import keep, play


def play_game(job, number):
    """Play one game of a job here and now, and write its files."""
    outcome = play(job, job.fixture(job.fixtures(), number), number)
    keep(job, outcome)
    return outcome
