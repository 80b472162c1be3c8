"""Words that carry no subject, and so are no keywords."""

ENGLISH = """
a about above after again against all also although am among an and another any are as at be
because been before being below between both but by can cannot could did do does doing down during
each either even every few for from further had has have having he hence her here hers him his how
however i if in indeed into is it its itself just many may me might more moreover most much must
my neither no nor not now of off often on once one only or other others our out over own per quite
rather really s same shall she should since so some such t than that the their them then there
therefore these they this those though through thus to too under until up upon us very via was we
were what when where whereas whether which while who whom whose why will with within without would
yet you your
"""

CHINESE = """
的 地 得 了 着 过 是 在 有 和 与 及 或 而 并 且 但 也 都 就 还 又 再 才 很 更 最 太
不 没 把 被 给 让 对 从 向 到 于 为 以 由 其 之 所 则 即 亦 此 该 这 那 各 每 某 等
中 上 下 里 内 时 后 前 个 些 会 能 要 将 已 曾 可 我 你 他 她 它 吗 呢 吧 啊 呀 一
一个 一些 一种 我们 你们 他们 她们 它们 这个 那个 这些 那些 这样 那样 这种 以及 或者 并且 而且
但是 可是 然而 不过 因为 由于 所以 因此 于是 如果 虽然 即使 然后 接着 此外 另外 同时 已经 曾经
正在 可以 能够 应该 可能 就是 还是 也是 都是 其中 其实 非常 十分 比较 对于 关于 通过 进行 为了
之后 之前 以后 没有 什么 怎么 当然 总之 实际上 事实上 基本上
"""
