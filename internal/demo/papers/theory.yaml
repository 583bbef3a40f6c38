# Bandits, optimization, learning theory and mathematics.
# Every paper, person and result here is invented.

- name: 1602.90006v1
  date: 2016-02-11 09:33
  categories: [cs.LG, stat.ML]
  title: 'Bandits with Delayed Feedback: $\tilde{O}(\sqrt{KT} + \sqrt{D})$ Regret'
  authors: [Evander Thistlewaite, Roxana Bălcescaru]
  comment: Accepted at COLT 2016
  abstract: >-
    We study the adversarial bandit problem with $K$ arms in which the loss of round $t$ is revealed only after a
    delay $d_t$. We give an algorithm with regret $\tilde{O}(\sqrt{KT} + \sqrt{D})$, where $D = \sum_t d_t$, that
    needs to know neither $T$ nor $D$. The key step is to ignore observations whose delay exceeds an adaptive
    threshold. A lower bound shows that the rate is optimal up to logarithmic factors, so the price of delay does not
    grow with the number of arms.

- name: 1904.90020v1
  date: 2019-04-23 13:38
  categories: [stat.ML, cs.LG]
  title: Thompson Sampling Under a Wrong Prior
  authors: [Roxana Bălcescaru, Anselm Korvitz]
  abstract: >-
    Thompson sampling is analysed under the assumption that its prior is correct. We show that if the prior is within
    $\varepsilon$ of the truth in total variation, the Bayesian regret over a horizon $H$ increases by at most
    $2\varepsilon H^2$, and that some bandit instances attain this. Mixing the prior with a heavy-tailed component
    reduces the dependence on the horizon to linear. In simulated recommendation tasks, the mixture costs 4% when the
    prior is right and avoids a tenfold loss when it is wrong.

- name: 2108.90011v1
  date: 2021-08-12 07:03
  categories: [cs.LG, math.ST, stat.ML]
  title: Dueling Bandits and the Sample Complexity of Learning from Preferences
  authors: [Evander Thistlewaite, Oyelaran Fadugbemi, Ilsabet Korrowin]
  comment: 47 pages
  abstract: >-
    How many pairwise comparisons are needed to find a nearly optimal action? We consider contextual dueling bandits
    in which action $a$ is preferred to $b$ with probability $\sigma(\langle \theta^\star, \phi(x,a) - \phi(x,b)
    \rangle)$, for a logistic link $\sigma$ and an unknown $\theta^\star \in \mathbb{R}^d$ with $\|\theta^\star\| \le
    B$. Earlier regret bounds scale with a curvature constant $\kappa$ that can be as large as $e^{2B}$, which makes
    them vacuous exactly when preferences are strong. We give an algorithm whose regret is $\tilde{O}(d\sqrt{T} +
    \kappa d^2)$, so that the constant affects only a term independent of the horizon. The algorithm plays the
    empirically best action against the plausible rival about which it is least certain, and each round takes time
    polynomial in $d$. We prove a lower bound of $\Omega(d\sqrt{T})$, showing that comparisons are, to leading order,
    as informative as numerical rewards. The offline problem behaves differently. When the comparisons have been
    collected in advance by another policy, maximizing the estimated reward can fail with constant probability however
    large the sample, whereas a pessimistic estimate succeeds with error $O(\sqrt{C^\star d / n})$, where $C^\star$
    measures how well the data cover the optimal policy. We extend both results to rankings of $m$ items, and show
    that using the full ranking improves on splitting it into pairs by no more than a constant factor. Finally, we
    allow a fraction $\eta$ of the comparisons to be corrupted, and show that an additional regret of order $d \eta T$
    is both necessary and sufficient.

- name: 2001.90009v1
  date: 2020-01-14 06:30
  categories: [cs.LG, cs.GT, stat.ML]
  title: Online Calibration Against an Adversary in $T^{2/3}$ Rounds of Error
  authors: [Gudrun Falkenrath, Evander Thistlewaite]
  abstract: >-
    A forecaster is calibrated if, among the days on which it predicts probability $p$, the event occurs a fraction
    $p$ of the time. We give a short proof, by the minimax theorem, that randomized forecasts can keep the cumulative
    calibration error to $O(T^{2/3})$ against any sequence of outcomes, and turn it into an algorithm that takes
    $O(\log T)$ time per round. For a smoothed notion of error, which suffices for any decision maker with a Lipschitz
    response, the rate improves to $O(\sqrt{T})$.

- name: 1812.90014v1
  date: 2018-12-12 14:17
  categories: [math.OC, cs.LG]
  title: Gradient Descent with Step Size Beyond $2/L$
  authors: [Søren Vestergrav, Roxana Bălcescaru]
  journalref: Optimization Notes 31 (2020) 55-78
  dois: [10.5555/on.2020.055]
  abstract: >-
    Classical theory requires the step size of gradient descent on an $L$-smooth function to be below $2/L$. We show
    that logistic regression on separable data converges for every constant step size $\eta$. The loss oscillates for
    $O(\eta)$ iterations and then decreases monotonically at rate $\tilde{O}(1/(\eta t))$. Choosing $\eta$ in
    proportion to the budget $T$ gives a final loss of $\tilde{O}(1/T^2)$, which is acceleration without momentum. We
    prove that no step size which avoids the oscillation can achieve this rate.

- name: 2005.90026v1
  date: 2020-05-27 12:00
  categories: [stat.ML, cs.LG, math.ST]
  title: Double Descent Disappears Under Optimal Ridge Regularization
  authors: [Matteo Scarlavento, Søren Vestergrav]
  abstract: >-
    The test error of least squares peaks when the number of features $p$ equals the number of samples $n$, and then
    falls again. Using random matrix theory, we compute the limiting risk as $p/n \to \gamma$ for a general
    covariance, and show that it is monotone in the sample size once the ridge penalty is tuned. The optimal penalty
    can be zero, or even negative, when the signal lies along the leading eigenvectors. Leave-one-out cross-validation
    finds it consistently in every regime.

- name: 1503.90001v1
  date: 2015-03-17 06:21
  categories: [math.CO]
  title: Rainbow Triangles in Edge-Coloured Graphs of Minimum Degree $n/2$
  authors: [Apolline Grandchêne, Bartholomew Okonwright Jr.]
  journalref: Discrete Structures Quarterly 22 (2016) 113-130
  dois: [10.5555/dsq.2016.113]
  abstract: >-
    Let $G$ be an edge-coloured graph on $n$ vertices in which every vertex meets at least $(1/2 + \delta)n$ distinct
    colours. We prove that $G$ contains at least $c\,\delta n^3$ triangles whose three edges have different colours,
    for an absolute constant $c > 0$, and that the linear dependence on $\delta$ is best possible. The proof orients
    each colour class and applies a counting lemma for digraphs. We also show that near-extremal graphs are close to
    complete bipartite, and pose an analogous problem for $K_4$.

- name: 1908.90023v1
  date: 2019-08-26 10:18
  categories: [math.NT]
  title: Gaps Between Integers of the Form $a^2 + 2b^2$
  authors: [Apolline Grandchêne]
  comment: 17 pages
  abstract: >-
    Let $s_1 < s_2 < \cdots$ be the integers represented by the quadratic form $a^2 + 2b^2$. We show that $\sum_{s_n
    \le x} (s_{n+1} - s_n)^\gamma \ll x (\log x)^{(\gamma - 1)/2}$ for every $\gamma < 3/2$, which is the order
    predicted by a Poisson model. The argument combines a half-dimensional sieve with an estimate for shifted
    convolution sums. We also construct infinitely many gaps longer than a constant multiple of $\log s_n$, and report
    computations up to $10^{13}$ that agree with the conjectured distribution.

- name: 2203.90007v1
  date: 2022-03-08 17:58
  categories: [math.PR, math-ph]
  title: Cutoff for a Random Walk on the Torus with Rare Shortcuts
  authors: [Bartholomew Okonwright Jr., Søren Vestergrav]
  abstract: >-
    We add to the discrete torus $\mathbb{Z}_n^d$ a uniformly random perfect matching, whose edges are crossed at rate
    $\varepsilon_n$. For $d \ge 3$ we prove that the random walk exhibits cutoff if and only if $\log(1/\varepsilon_n)
    = o(\log n)$, and identify the mixing time in terms of the entropy of a walk on an associated infinite tree of
    lattices. When the shortcuts are rarer, the distance to equilibrium decays gradually. The proof rests on a
    concentration estimate for the loop-erased trajectory.
