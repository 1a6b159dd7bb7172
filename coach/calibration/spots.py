"""The spots of the sweep. Each is judged on its first player's equity."""

from coach.calculator import Question

DEFAULT = {"river": Question(("8h8d", "random"), "Ac Kd 2s 9h 4c")}

ALL = DEFAULT | {
    "turn": Question(("8h8d", "random"), "Ac Kd 2s 9h"),
    "flop": Question(("8h8d", "random"), "Ac Kd 2s"),
    "preflop": Question(("AhKh", "QsQc")),
    "three-way": Question(("8h8d", "random", "random"), "Ac Kd 2s 9h 4c"),
    "six-way": Question(("Th9h", "AKs,AQs", "JJ,77", "KQs,KJs", "65s,54s", "A8s,88"), "Jh 8c 2d"),
    "weighted ranges": Question(("QQ+:0.3,AQs,T9s:0.8", "JJ-77,AK:0.25,QJs:0.6"), "Qd 8c 5s"),
    "overlapping ranges": Question(("AA,KK,AKs", "AA,AK,QQ", "AK,KK,76s"), "Qd 8c 5s 2h"),
    # So few independent draws fit together here that the sampler must weight its deals.
    "weighted deals": Question(
        ("AK,QQ", "AK,AA,TT:0.2", "AK,KK,JJ:0.1", "AK,AQs,77:0.2", "AK,KQs,66:0.2"), "9d 8c 5s 2h"
    ),
    "under 1%": Question(("7c2d", "KsKd"), "Kh 7s 9d"),
    "over 99%": Question(("KsKd", "random"), "Kh 7s 2d 7d"),
    "mostly ties": Question(("Ah2c", "A7-A3,KQs"), "Ad Kc Ks 9h"),
}
