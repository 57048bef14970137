from srslib.once import once


def test_a_study_runs_once_for_each_set_of_arguments():
    runs = []

    @once
    def study(days, seed=0):
        runs.append((days, seed))
        return [days + seed]

    study(1).append("a caller's own change")
    assert [study(1), study(days=1, seed=0), study(2), study(1, seed=5)] == [[1], [1], [2], [6]]
    assert runs == [(1, 0), (2, 0), (1, 5)]
