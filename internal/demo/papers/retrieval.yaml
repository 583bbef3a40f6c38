# Retrieval-augmented generation, evaluation and scholarly text.
# Every paper, person and result here is invented.

- &p90011v1
  name: 2302.90011v1
  date: 2023-02-13 09:30
  categories: [cs.CL, cs.IR]
  title: Retrieve Less, Read Better
  authors: [Odalys Ferrambide, Sunwoo Baekhyeol, Pieter Vanderloos]
  abstract: >-
    Retrieval-augmented generation usually passes a fixed number of passages to the reader. We find that accuracy
    peaks at three to five passages and then falls, because near misses distract the model more than random text does.
    We train a small classifier to decide, for each question, how many passages to keep. On three open-domain question
    answering datasets it shortens prompts by 60% and raises exact match by two points. The classifier transfers to
    new retrievers without further training.

- <<: *p90011v1
  name: 2302.90011v2
  date: 2023-09-25 16:35
  title: Adaptive Passage Selection for Retrieval-Augmented Generation
  comment: Accepted at EMNLP 2023. The title has changed

- name: 2310.90019v1
  date: 2023-10-10 14:24
  categories: [cs.CL, cs.AI]
  title: Does Retrieval Reduce Hallucination? Evidence from Long-Form Answers
  authors: [Sunwoo Baekhyeol, Aurelio Montecalvi, Nasrin Daryabegi]
  abstract: >-
    We split 4,000 long answers into atomic claims and check each against its sources. Retrieval-augmented generation
    reduces hallucination substantially, from 27% of claims to 9%, when the corpus contains the answer. When it does
    not, the rate rises to 34%, above that of the same model with no retrieval, since the model stitches together
    passages about similar entities. Errors cluster in the last sentences of an answer. A check that the top passage
    mentions the subject of the question catches most of the harmful cases.

- name: 2402.90024v1
  date: 2024-02-21 13:20
  categories: [cs.IR, cs.CL]
  title: BM25 Is Still Hard to Beat Out of Domain
  authors: [Pieter Vanderloos, Zsófia Kerekházi]
  comment: Accepted at SIGIR 2024
  abstract: >-
    Dense retrievers lead on the benchmarks they were trained for. We assemble twelve new collections, from patent
    claims to appliance manuals, all written after the training data of the models we test. A tuned BM25 baseline
    beats seven of nine dense retrievers on average, and the gap is widest for queries that contain part numbers or
    rare names. Reciprocal rank fusion of one sparse and one dense system is better than either on every collection.
    We recommend it as the default first stage for retrieval-augmented generation.

- name: 2407.90008v1
  date: 2024-07-05 13:28
  categories: [cs.CL, cs.IR, cs.LG]
  title: Long Context or Retrieval? A Cost-Matched Comparison
  authors: [Nasrin Daryabegi, Odalys Ferrambide, Fenwick Harrowgale, Minh-Châu Lươngvân]
  abstract: >-
    Language models can now read a million tokens at once, which has prompted claims that retrieval-augmented
    generation is obsolete. Existing comparisons give the two approaches very different budgets. We compare them at
    equal cost, counting indexing, prompt processing and cache storage, on eight tasks over collections that range
    from a single novel to ten years of company filings. For questions answered by one passage, retrieval matches the
    long-context model at about one fortieth of the cost. For questions that need evidence from three or more distant
    places, the long-context model leads by eleven points, and retrieving more passages closes only half of the gap.
    Neither approach handles questions about absence, such as which contract lacks a given clause; both score close to
    chance. Prompt caching changes the picture when many questions concern the same documents, and we give the
    break-even point as a function of the collection size and the rate of queries. Analysing the failures, we find
    that retrieval errs by missing evidence, whereas long-context reading errs by blending evidence from similar
    sections, so the two are rarely wrong together. This suggests a cascade: answer from retrieved passages first, and
    read the whole collection only when the model reports that the passages are not enough. The cascade keeps 98% of
    the accuracy of full reading at 22% of its cost. We release the tasks, together with a script that recomputes
    every comparison for a given price list.

- name: 2412.90014v1
  date: 2024-12-11 12:54
  categories: [cs.CL, cs.DL]
  title: Fabricated References in Machine-Written Surveys
  authors: [Aurelio Montecalvi, Ragnhild Solvetter]
  abstract: >-
    We ask six language models to write short literature surveys and check all 18,400 references that they produce.
    Between 8% and 41% do not exist. A further tenth pair a real title with the wrong authors, or with an identifier
    that belongs to an unrelated paper. Fabrication is more common for recent and narrow topics. Giving the model a
    search tool nearly eliminates invented titles but not misattributed claims. Matching title, first author and year
    against a bibliographic database detects 96% of faulty citations.

- name: 2503.90026v1
  date: 2025-03-18 11:09
  categories: [cs.CL, cs.AI]
  title: Multi-Hop Retrieval with a Notebook
  authors: [Minh-Châu Lươngvân, Fenwick Harrowgale]
  comment: Accepted at ACL 2025
  abstract: >-
    Agents that search repeatedly tend to carry every retrieved passage forward, and their accuracy decays as the
    context fills. We have the model keep a short notebook of established facts and open questions, and discard the
    passages after each step. On multi-hop question answering the notebook improves accuracy by seven points at four
    hops and keeps the prompt under 2,000 tokens. Because each note cites its passage, a reader can audit the final
    answer. Most remaining errors begin with an ambiguous name in the first query.

- name: 2501.90006v1
  date: 2025-01-09 07:18
  categories: [cs.IR, cs.CL]
  title: 'Chunking & Overlap: Getting 95% of the Gain with 5% of the Tuning'
  authors: [Zsófia Kerekházi, Ibrahima Sowandé]
  comment: 6 pages, industry track
  abstract: >-
    Practitioners spend much effort deciding how to cut documents into chunks for retrieval-augmented generation. We
    run 1,900 configurations on seven corpora and find a broad plateau. Chunks of 200 to 400 tokens, split at
    paragraph boundaries and prefixed with the section heading, come within 95% of the best gain everywhere. Overlap
    adds storage and almost no recall. Semantic chunking with an embedding model is no better than splitting at
    paragraphs. Tables are the exception, and should be kept whole with their captions.

- name: 2308.90013v1
  date: 2023-08-24 16:15
  categories: [cs.CL]
  title: 日本語の質問応答における検索拡張生成の評価
  authors: [Yuzuki Hanamoriya, Sōtarō Kirigakubo]
  comment: In Japanese, 11 pages
  abstract: >-
    We evaluate retrieval-augmented generation for Japanese question answering on 3,200 questions about municipal
    services. The choice of word segmenter changes the recall of sparse retrieval by up to nine points, and character
    bigrams are a strong and simple alternative. Variation among kanji, hiragana and katakana spellings, such as 引っ越し
    and 引越, causes a fifth of all retrieval failures. Normalizing both queries and documents by their readings
    recovers most of these. Multilingual dense retrievers are robust to spelling but often confuse neighbouring place
    names.

- name: 2210.90016v1
  date: 2022-10-18 09:20
  categories: [cs.DL, cs.CL]
  title: 'Why Preprints Are Withdrawn: A Study of Withdrawal Notices'
  authors: [Ragnhild Solvetter, Ibrahima Sowandé]
  journalref: Journal of Scholarly Records 7(2), 44-63 (2023)
  dois: [10.5555/jsr.2023.0044]
  abstract: >-
    Authors who withdraw a preprint usually leave a short note giving the reason. We classify 9,000 such notes into
    ten categories. An error in a proof or an experiment accounts for four in ten, followed by overlap with another
    manuscript and disputes among authors. Withdrawn papers continue to be cited for years, and fewer than 5% of the
    citing papers mention the withdrawal. We argue that repositories should expose a machine-readable flag, and that
    reference managers should check for it.

- name: 2305.90022v1
  date: 2023-05-23 13:25
  categories: [cs.CL, cs.AI]
  title: Chain-of-Thought Prompting Helps Only When There Is a Chain
  authors: [Émile Vautrenay, Lakshmi Venkatarasu]
  abstract: >-
    Asking a language model to reason step by step is now routine. We sort 140 tasks by the number of intermediate
    results that a solution needs, and find that chain-of-thought prompting improves accuracy only when that number is
    at least two. On recall and sentiment tasks it has no effect, or a slightly negative one, while multiplying the
    cost by six. Corrupting an intermediate step changes the final answer in arithmetic but rarely in commonsense
    tasks, where the reasoning seems to be written after the fact.

- name: 2411.90029v1
  date: 2024-11-19 06:14
  categories: [cs.CL, cs.LG]
  title: 'OpenHeron: A Fully Documented Multilingual Language Model'
  authors: [Lakshmi Venkatarasu, Maren Oskvold, Ibrahima Sowandé, Wiebke Sturmhold, Sunwoo Baekhyeol, Oyelaran
    Fadugbemi, Łucja Wierzbołek, Aurelio Montecalvi, Noor El-Sabbaghi, Colm Tierlagh, Sōtarō Kirigakubo, Nasrin
    Daryabegi, Pieter Vanderloos, Thandeka Mzilwane, Ragnhild Solvetter, Kwabena Oforiwe, Zsófia Kerekházi, Fenwick
    Harrowgale, Çağla Demirkıvrak, Bastien Orlevaux, Xiaolan Qiufeng, Tevita Halaufanua, Renske van Oudemaat, Idris
    Penhallock, Marisol Quintaverde, Dmytro Zaborivnyk, Anouk Delacrest, Haruto Minazukawa, Efua Brempomaa, Leopold
    Strandvik, Yevgenia Tolmacheck, Rafiq Chowdhwala, Signe Aldermyr, Joaquim Belverdão, Amaru Quispayta, Ottilie
    Wrenshaw]
  comment: Technical report, 74 pages
  abstract: >-
    We describe OpenHeron, a family of language models with 2, 9 and 34 billion parameters, trained on four trillion
    tokens in 61 languages. Our aim is a model whose every ingredient can be inspected. We release the weights, the
    training corpus with the provenance of each document, the filtering code, 400 intermediate checkpoints, and the
    log of every intervention made during the run. The tokenizer was built to equalize cost across languages: the same
    passage takes at most 1.6 times as many tokens in any supported language as in English. Data mixtures were chosen
    with small proxy models, and we report where those proxies misled us, notably for languages with little text,
    where repeating data more than five times did harm that appeared only at the largest scale. Training diverged
    twice. Both failures were traced to growing attention logits and were cured by normalizing queries and keys. On a
    suite of 48 benchmarks the largest model is comparable to the best open models of its size in English, and ahead
    of them by six points on average in the thirty languages with the fewest resources. We search the corpus for each
    test set and give scores with and without contaminated items. The instruction-tuned variants use supervised
    fine-tuning followed by preference optimization on comparisons written by native speakers. We close with an
    account of energy use, known weaknesses in legal and medical text, and the experiments that we could not afford.

- name: 2004.90012v1
  date: 2020-04-15 11:29
  categories: [cs.IR, cs.CL]
  title: Hard Negatives for Dense Retrieval Are Often Unlabelled Positives
  authors: [Zsófia Kerekházi, Fenwick Harrowgale]
  abstract: >-
    Dense passage retrievers learn fastest from negatives that look relevant. Checking a sample of the top-ranked
    negatives in two standard training sets, we find that more than half in fact answer the question. Training on them
    teaches the model to push good passages away. Filtering the negatives with a slower cross-encoder, and sampling
    from ranks 30 to 200 instead of the very top, raises recall by five points. The same gaps in the labels cause
    evaluations to understate recent progress.
