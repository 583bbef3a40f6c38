# KV caches, efficient inference, attention and transformers.
# Every paper, person and result here is invented.

- name: 2309.90010v1
  date: 2023-09-12 15:34
  categories: [cs.LG, cs.CL]
  title: 'Forgetting on Purpose: KV-Cache Eviction by Accumulated Attention'
  authors: [Xiaolan Qiufeng, Bastien Orlevaux, Idris Penhallock]
  comment: Accepted at ICML 2024
  abstract: >-
    The key-value cache of a transformer grows with every generated token and soon takes more memory than the weights.
    We observe that a token which has been ignored for a few hundred steps is rarely attended to again. Our eviction
    policy keeps a decaying sum of the attention that each token receives and drops the lowest. With a fifth of the KV
    cache, perplexity rises by under 1% and throughput triples. The method needs no retraining and adds one vector
    operation to each decoding step.

- name: 2404.90017v1
  date: 2024-04-16 16:34
  categories: [cs.LG, cs.AR]
  title: Two-Bit KV Caches Without Fine-Tuning
  authors: [Çağla Demirkıvrak, Xiaolan Qiufeng]
  abstract: >-
    Quantizing the KV cache below four bits usually ruins generation, because a few channels of the keys carry very
    large values. We apply a fixed random rotation before quantization, which spreads the outliers evenly, and keep
    the most recent 64 tokens at full precision. The resulting two-bit cache stays within 0.2 perplexity of the
    original on models up to 70B parameters. Memory per sequence falls by $6.8\times$, which allows larger batches and
    raises serving throughput by $2.9\times$ on a single accelerator.

- name: 2410.90005v1
  date: 2024-10-03 10:47
  categories: [cs.CL, cs.LG]
  title: What KV-Cache Compression Breaks
  authors: [Idris Penhallock, Renske van Oudemaat, Tevita Halaufanua]
  abstract: >-
    Methods that compress the key-value cache are usually judged by perplexity and by finding a planted sentence in a
    long document. On both measures, discarding four fifths of the cache appears to be free. We show that it is not.
    We evaluate eleven eviction, merging and quantization methods on tasks drawn from real use: conversations of many
    turns, edits to large code repositories, and prompts that contain several instructions. Eviction degrades accuracy
    sharply whenever the question arrives after the cache has been compressed, since the policy cannot know which
    tokens will matter. In conversations, accuracy on the fifth turn falls by 31 points although the first turn is
    unaffected. Instructions are lost unevenly, with those in the middle of a system prompt going first, and the model
    gives no sign that anything is missing. Long chains of reasoning suffer in a different way: the model repeats
    steps whose results were evicted, so that outputs grow longer and the total cost can exceed that of the full
    cache. Quantization is far more benign at equal memory, down to about three bits per value. We explain the
    contrast with a simple model in which eviction makes rare large errors and quantization makes frequent small ones,
    which softmax averages away. Finally, we show that moving evicted entries to host memory, and fetching them back
    when a cheap sketch predicts a match, recovers most of the loss for a 12% increase in latency.

- &p90020v1
  name: 2301.90020v1
  date: 2023-01-26 17:51
  categories: [cs.LG, cs.CL]
  title: Speculative Decoding with a Draft That Knows When to Stop
  authors: [Bastien Orlevaux, Marisol Quintaverde]
  abstract: >-
    Speculative decoding lets a small model propose several tokens that a large model then verifies in parallel. The
    number of proposals is normally fixed, which wastes work on hard passages and leaves speed unused on easy ones. We
    stop drafting when the product of the draft's probabilities falls below a threshold derived from the relative cost
    of the two models. The output distribution is exactly that of the large model. Inference is 2.6 times faster on
    code and 1.9 times faster on news summaries.

- &p90020v2
  <<: *p90020v1
  name: 2301.90020v2
  date: 2023-04-14 13:55
  comment: Adds results for batched serving

- <<: *p90020v2
  name: 2301.90020v3
  date: 2023-07-02 08:02
  comment: Accepted at ICML 2023; camera-ready version
  journalref: Proceedings of ICML 2023, pages 90101-90118

- name: 2406.90023v1
  date: 2024-06-24 06:16
  categories: [cs.DC, cs.LG]
  title: Sharing Prefixes Across a Fleet of Inference Servers
  authors: [Dmytro Zaborivnyk, Anouk Delacrest, Tevita Halaufanua]
  dois: [10.5555/sys.2024.118, 10.5555/sys.2024.118-artifact]
  abstract: >-
    Requests to a language model often begin with the same long instructions, yet load balancers scatter them over
    machines that each recompute the same KV cache. We present a router that tracks cached prefixes in a compact tree
    and weighs reuse against queue length. On a week of production traces it raises the cache hit rate from 38% to 81%
    and halves the median time to first token. Popular prefixes are replicated automatically, so that tail latency
    does not suffer when traffic is skewed.

- name: 2212.90008v1
  date: 2022-12-07 16:34
  categories: [cs.LG]
  title: Pruning or Quantization? Equal Bits, Unequal Losses
  authors: [Haruto Minazukawa, Çağla Demirkıvrak]
  abstract: >-
    Given a fixed memory budget for efficient inference, should a network lose weights or precision? We compare
    pruning and quantization at equal storage, counting the indices that sparse formats need, over forty vision and
    language models. Quantization wins in nearly every case above two bits per weight. Pruning is preferable only for
    layers with very heavy-tailed weights. Both methods harm rare classes and rare words more than average accuracy
    suggests, and we propose reporting the worst decile alongside the mean.

- name: 2505.90031v1
  date: 2025-05-28 09:47
  categories: [cs.LG, cs.DC]
  title: Routing Tokens to Experts That Are Already Loaded
  authors: [Anouk Delacrest, Efua Brempomaa]
  abstract: >-
    Mixture-of-experts models activate few parameters for each token, but on a laptop most experts must wait on disk,
    and inference stalls while they are fetched. We bias the router towards experts that are already in memory
    whenever its top choices are nearly tied. The change needs no training and alters one routing decision in eight.
    Cache misses fall by 57% and decoding speed doubles, while scores on reasoning and translation benchmarks stay
    within their run-to-run variation.

- name: 1803.90004v1
  date: 2018-03-08 12:37
  categories: [cs.CL, cs.LG]
  title: Attention Heads Divide the Work of Parsing
  authors: [Leopold Strandvik, Ottilie Wrenshaw]
  comment: Accepted at ACL 2018
  abstract: >-
    We inspect the self-attention heads of a transformer trained for translation and find that several follow single
    grammatical relations, such as the link from a verb to its object. These heads appear in the same layers across
    random seeds and language pairs. Removing them costs four BLEU points, whereas removing the same number of other
    heads costs almost nothing. A dependency parser read directly from the attention weights, without any supervision,
    attaches 61% of words correctly.

- &p90014v1
  name: 2006.90014v1
  date: 2020-06-15 08:28
  categories: [cs.LG, stat.ML]
  title: Attention in $O(n \log n)$ Time by Recursive Clustering
  authors: [Yevgenia Tolmacheck, Rafiq Chowdhwala, Leopold Strandvik]
  abstract: >-
    Self-attention compares every token with every other, at a cost of $O(n^2)$. We arrange the keys in a balanced
    tree and let each query descend only into branches whose centroid scores highly, summarizing the rest by their
    means. The approximation error is at most $\varepsilon \|V\|_\infty$ when the keys have low doubling dimension, a
    condition that we verify in trained transformers. On sequences of 32,000 tokens the method is seven times faster
    than exact attention and matches its accuracy in document classification.

- <<: *p90014v1
  name: 2006.90014v2
  date: 2020-10-21 12:11
  comment: Accepted at NeurIPS 2020

- name: 2109.90006v1
  date: 2021-09-07 12:28
  categories: [cs.CL, cs.LG]
  title: Position Encodings and the Failure to Extrapolate
  authors: [Ottilie Wrenshaw, Signe Aldermyr]
  abstract: >-
    Transformers trained on short sequences often break down on longer ones. We compare six position encodings under
    identical training and find two separate causes. Attention scores take unfamiliar values at unseen distances, and
    the entropy of attention grows with the number of tokens. Clipping distances addresses the first, and scaling the
    logits by $\log n$ addresses the second. With both changes, a model trained on 512 tokens keeps its perplexity at
    8,192, although it makes little use of the additional context.

- name: 2307.90025v1
  date: 2023-07-27 12:51
  categories: [cs.LG, cs.CL]
  title: Transformers Learn In Context by Preconditioned Averaging
  authors: [Rafiq Chowdhwala, Joaquim Belverdão, Gudrun Falkenrath]
  abstract: >-
    How does a transformer learn a new function from a handful of examples in its prompt? We study the question for
    linear regression, where the optimal algorithm is known and the trained weights can be read. For a single layer of
    linear attention we characterize every stationary point of the training loss, and show that gradient flow from a
    small initialization reaches the one that computes $\hat{w} = \Gamma^{-1} \frac{1}{n} \sum_{i=1}^{n} y_i x_i$,
    where $\Gamma$ is a regularized version of the covariance seen in pretraining. The layer thus averages the
    examples and applies a fixed preconditioner. This explains why in-context learning tolerates a change in the
    distribution of tasks but fails under a change in the distribution of inputs. With $L$ layers the model can refine
    the preconditioner from the prompt itself, and we prove that the excess risk then falls doubly exponentially in
    $L$, faster than any first-order method allows. Experiments with softmax attention agree with the theory: probes
    recover the predicted iterates from successive layers, and the error on badly conditioned problems follows our
    curve and not that of gradient descent. We also locate a sharp transition in the diversity of pretraining. Below
    roughly $d^2$ distinct tasks in dimension $d$, the model memorizes them and retrieves the nearest; above that
    number it implements the general algorithm. Whether large language models use the same mechanism on natural text
    remains open, and we describe two experiments that could refute it.

- name: 2402.90003v1
  date: 2024-02-02 18:44
  categories: [cs.LG, cs.CL]
  title: State-Space Models Cannot Copy What They Did Not Expect
  authors: [Signe Aldermyr, Amaru Quispayta]
  abstract: >-
    Recurrent state-space models match transformers in perplexity while using constant memory. We prove that any such
    model needs a state that grows linearly with the length of a string in order to repeat it, and confirm that
    trained models fail at the predicted length. The weakness is hidden when the question precedes the document,
    because the model can then choose what to store. Adding two attention layers to a stack of thirty recurrent ones
    restores recall at a small fraction of the usual cache size.

- name: 2104.90018v1
  date: 2021-04-20 16:54
  categories: [cs.CV, cs.LG]
  title: Vision Transformers on Small Datasets Need Locality, Not Convolutions
  authors: [Efua Brempomaa, Haruto Minazukawa]
  comment: Accepted at ICCV 2021
  abstract: >-
    Vision transformers trail convolutional networks when trained on fewer than a hundred thousand images. We show
    that most of the gap comes from the time that early layers spend learning to attend to nearby patches.
    Initializing attention with a Gaussian bias towards neighbours, which the model is free to unlearn, closes the gap
    on five small image classification datasets. The bias persists in the first three layers and vanishes from the
    others. No change to the architecture or to data augmentation is needed.

- name: 2106.90004v1
  date: 2021-06-03 12:20
  categories: [cs.LG, cs.CL]
  title: Low-Rank Adapters Learn Less and Disturb Less
  authors: [Marisol Quintaverde, Yevgenia Tolmacheck]
  abstract: >-
    Fine-tuning a transformer through low-rank updates saves memory, and is often said to match full fine-tuning. We
    find that it does so for classification and for changes of style, but falls well short when the model must absorb
    a new programming language or a large body of facts. In those cases the full update has a rank in the hundreds.
    The limitation has a benefit: adapted models forget far less of their original ability, more so than with weight
    decay or early stopping.
