# Diffusion models and graph networks.
# Every paper, person and result here is invented.

- name: 2105.90009v1
  date: 2021-05-11 16:39
  categories: [cs.LG, cs.CV, stat.ML]
  title: Noise Schedules for Diffusion Models Should Depend on Resolution
  authors: [Casimir Lindenbrook, Adaeze Nwokolie]
  abstract: >-
    Diffusion models for large images are commonly trained with noise schedules tuned on small ones. Because
    neighbouring pixels are redundant, the same noise destroys less information at high resolution, and the model
    spends too few steps on global structure. We show that shifting the log signal-to-noise ratio by $-2 \log s$ when
    the image is enlarged $s$ times corrects this. The shift improves sample quality at $512 \times 512$ enough to
    make a cascade of upsampling models unnecessary.

- name: 2211.90021v1
  date: 2022-11-22 09:04
  categories: [cs.CV, cs.LG]
  title: Four-Step Diffusion Sampling by Trajectory Distillation
  authors: [Adaeze Nwokolie, Jun-Seo Hwangbok, Théodore Marchevaux]
  comment: Accepted at CVPR 2023
  abstract: >-
    Sampling from a diffusion model takes dozens of network evaluations. We train a student to jump between points on
    the teacher's deterministic trajectory, choosing the points so that each jump covers equal curvature. Four steps
    then match the image quality of the teacher's fifty. Unlike adversarial distillation, the method keeps the mapping
    from noise to image, so that editing and interpolation tools work unchanged. Diversity, measured by recall, falls
    by only two points. Distillation costs 3% of the original training.

- name: 2303.90028v1
  date: 2023-03-29 08:53
  categories: [cs.LG, cs.CR, cs.CV]
  title: When Do Diffusion Models Memorize Their Training Images?
  authors: [Théodore Marchevaux, Ilsabet Korrowin, Casimir Lindenbrook]
  abstract: >-
    A diffusion model that minimized its training loss exactly would reproduce its training set and nothing else. Real
    models mostly generate new images, yet sometimes emit near copies. We investigate what separates the two regimes
    by training 600 models on subsets of a licensed photograph collection, varying the size of the dataset, the
    capacity of the network, the length of training and the specificity of the captions. Two time scales emerge.
    Sample quality is reached after a number of updates that does not depend on the size of the dataset, whereas
    memorization begins after a number that grows linearly with it. Large datasets therefore open a wide window in
    which a model is good and does not copy, and ordinary training stops inside that window. Duplicated images leave
    the window early: thirty copies are enough for extraction in our largest setting, and a unique caption lowers the
    threshold to eight. Memorized samples can be recognized during generation, since the conditional and unconditional
    predictions differ unusually strongly at the very first step. A test based on this difference detects 97% of
    copies with one false alarm in a thousand, and needs no access to the training data. Among defences, removing near
    duplicates and randomly paraphrasing captions together reduce extraction by two orders of magnitude at no cost in
    quality. Differentially private training prevents it entirely but degrades the images severely. We do not address
    imitation of style, which our measures of similarity cannot capture.

- name: 2405.90002v1
  date: 2024-05-02 13:46
  categories: [cs.CL, cs.LG]
  title: Masked Diffusion for Text Trades Compute for Data
  authors: [Jun-Seo Hwangbok, Marisol Quintaverde]
  abstract: >-
    We compare masked diffusion language models with autoregressive ones over four orders of magnitude of training
    compute. With unlimited text, diffusion needs about twelve times more compute to reach the same likelihood. With
    limited text the order reverses: autoregressive models overfit after a few epochs, while diffusion models keep
    improving for more than a hundred, since each pass hides different tokens. Parallel decoding gives smaller speed
    gains than is often claimed, because the model cannot reuse a KV cache between steps.

- name: 2209.90012v1
  date: 2022-09-14 12:23
  categories: [stat.ML, cs.LG, math.ST]
  title: Convergence of Score-Based Sampling with $L^2$-Accurate Scores
  authors: [Ilsabet Korrowin, Matteo Scarlavento]
  journalref: Annals of Predictive Inference 17 (2023) 880-921
  dois: [10.5555/api.2023.0880]
  abstract: >-
    We bound the error of diffusion sampling when the score is known only up to $\varepsilon$ in $L^2$. For any
    distribution on $\mathbb{R}^d$ with finite second moment, $\tilde{O}(d/\varepsilon^2)$ steps suffice to come
    within $O(\varepsilon)$ in total variation of a slightly smoothed target. No log-concavity or smoothness is
    assumed. If the data lie on a manifold of dimension $k$, the factor $d$ may be replaced by $k$. A matching lower
    bound shows that the dependence on dimension cannot be improved for this discretization.

- name: 2310.90001v1
  date: 2023-10-02 17:00
  categories: [q-bio.BM, cs.LG]
  title: Designing Protein Loops with Equivariant Diffusion
  authors: [Nkechi Obialunwa, Torvald Eskeberg, Adaeze Nwokolie]
  abstract: >-
    Flexible loops determine what many proteins bind, and they are the part that structure generators model worst. We
    train a diffusion model on torsion angles, with a projection at each step that keeps both ends of the loop
    attached to the scaffold. Every sample is closed by construction. On held-out antibodies the designs are closer to
    the crystal structures than those of coordinate-based models, particularly beyond twelve residues. Of 48 designs
    tested in the laboratory, 31 folded and nine bound their target.

- &p90011v1
  name: 1810.90011v1
  date: 2018-10-16 17:31
  categories: [cs.LG, stat.ML]
  title: Why Deep Graph Networks Blur Their Nodes
  authors: [Torvald Eskeberg, Paloma Irigarrena]
  abstract: >-
    Graph neural networks rarely benefit from more than three layers. We show that repeated neighbourhood averaging
    drives node features towards a common vector at a rate set by the spectral gap $1 - \lambda_2$ of the graph, and
    that learned weights can offset this oversmoothing only by becoming unstable. A connection from every layer back
    to the input features removes the collapse. With it, networks of 64 layers improve node classification on sparse
    citation graphs, though not on dense social ones.

- <<: *p90011v1
  name: 1810.90011v2
  date: 2019-02-19 14:07
  comment: Accepted at ICLR 2019

- name: 2011.90017v1
  date: 2020-11-18 17:51
  categories: [cs.LG, cs.DM]
  title: Counting Cycles Makes Message Passing More Expressive
  authors: [Paloma Irigarrena, Wendelin Achterhof]
  abstract: >-
    Message-passing graph neural networks cannot distinguish graphs that the Weisfeiler-Leman test confuses, and so
    cannot tell whether an atom lies on a ring. We give each edge the number of short cycles that pass through it,
    computed once before training. The resulting networks are strictly more expressive than the standard ones and keep
    their linear cost. On molecular property prediction they match higher-order architectures that are forty times
    slower. Cycles longer than eight bring no further benefit.

- name: 2206.90024v1
  date: 2022-06-27 09:08
  categories: [cs.LG, cs.SI]
  title: A Tuned Baseline Matches Most Graph Transformers
  authors: [Wendelin Achterhof, Nkechi Obialunwa, Rafiq Chowdhwala]
  abstract: >-
    Graph transformers are reported to outperform message passing on tasks that involve long-range interactions. We
    repeat these comparisons with an equal budget for tuning every method. A plain graph convolutional network with
    residual connections, normalization and one virtual node matches or beats the transformers on eleven of fourteen
    datasets. The remaining three have graphs of very large diameter, where global attention does help. Much of the
    published gap is explained by a deeper prediction head that only the new models were given.

- name: 2312.90015v1
  date: 2023-12-13 12:10
  categories: [physics.ao-ph, cs.LG]
  title: Forecasting River Floods with Graph Networks on the Drainage Map
  authors: [Aroha Tewhaitiri, Torvald Eskeberg]
  journalref: Computational Hydrology Letters 3, 14 (2024)
  dois: [10.5555/chl.2024.014]
  abstract: >-
    Learned flood forecasts usually treat each river gauge separately. We connect 2,300 gauges along the drainage
    network and train a graph neural network whose messages travel downstream with a learned delay. Three-day
    forecasts of peak flow improve by 18% over a recurrent baseline, with the largest gains below confluences. The
    model generalizes to basins without gauges, and conserves water to within 2% although it is not constrained to.
    Releases from dams remain the main source of error.

- name: 1605.90003v1
  date: 2016-05-09 11:21
  categories: [cs.LG, cs.SI]
  title: Node Embeddings from Short Random Walks Are Matrix Factorizations
  authors: [Paloma Irigarrena]
  abstract: >-
    Several popular methods embed the nodes of a graph by treating random walks as sentences. We show that, in the
    limit of many walks, each of them factorizes an explicit polynomial of the transition matrix, and that they differ
    only in its coefficients. Computing a truncated singular value decomposition of that matrix directly is
    deterministic, ten times faster on graphs of up to a million edges, and slightly more accurate in link prediction.
    The analysis also explains why long windows hurt on nearly bipartite graphs.

- name: 2207.90026v1
  date: 2022-07-26 09:00
  categories: [cs.CV, cs.LG]
  title: Guidance in Diffusion Models Is Needed Only in the Middle
  authors: [Casimir Lindenbrook, Jun-Seo Hwangbok]
  abstract: >-
    Classifier-free guidance makes the images of a diffusion model follow their prompts, at the price of saturated
    colours and reduced variety. We apply it over different intervals of the noise level and find that its three
    phases differ. At high noise it collapses the layout onto a few templates, at low noise it does almost nothing,
    and only in between does it improve fidelity. Restricting guidance to that interval improves both quality and
    diversity, and saves a third of the sampling cost.

- name: 2504.90016v1
  date: 2025-04-17 15:43
  categories: [cs.LG, cond-mat.mtrl-sci, physics.chem-ph]
  title: Graph Network Potentials That Do Not Conserve Energy Drift
  authors: [Nkechi Obialunwa, Ásgeir Þorvaldnes]
  abstract: >-
    Graph neural networks that predict atomic forces directly are twice as fast as those that differentiate an energy,
    and score as well on static benchmarks. We show that in molecular dynamics they heat the system steadily, and that
    thermostats hide the problem while distorting diffusion constants by up to 40%. Pretraining with direct forces and
    then briefly fine-tuning a conservative model keeps most of the saving in training cost. We propose energy drift
    over one nanosecond as a routine test.
