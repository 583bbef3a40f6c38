# Quantum computing and physics.
# Every paper, person and result here is invented.

- name: 2112.90010v1
  date: 2021-12-09 18:37
  categories: [quant-ph]
  title: Decoding the Surface Code in Under a Microsecond
  authors: [Isaura Benavolente, Kenshin Otowagawa, Piet Hoogelande]
  journalref: Quantum Engineering Reports 5, 021 (2022)
  dois: [10.5555/qer.5.021]
  abstract: >-
    Quantum error correction requires a decoder that keeps pace with the stream of syndrome measurements. We implement
    a clustering decoder for the surface code on a single programmable chip, with one small processor for each
    stabilizer. It handles distance 21 in 640 nanoseconds per round, and the time per round falls as the distance
    grows. The threshold under circuit-level noise is 0.78%, slightly below that of minimum-weight matching. Leakage
    of qubits out of the computational space is handled by adjusting edge weights on the fly.

- name: 2007.90016v1
  date: 2020-07-20 10:03
  categories: [quant-ph, cs.LG]
  title: Barren Plateaus Follow from Noise Alone
  authors: [Kenshin Otowagawa, Yevgenia Tolmacheck]
  abstract: >-
    Variational quantum algorithms are hard to train when their gradients vanish exponentially in the number of
    qubits. Known remedies restrict the circuit or choose its initial parameters with care. We prove that under local
    depolarizing noise of strength $p$, the gradient of any cost function is bounded by $(1-p)^{L}$ times a
    polynomial, where $L$ is the depth, whatever the ansatz. Error mitigation restores the gradient only at an
    exponential cost in samples. Simulations of small molecules show the effect at present-day error rates.

- name: 2401.90028v1
  date: 2024-01-30 17:06
  categories: [quant-ph]
  title: Automatic Calibration of Two-Qubit Gates on a Drifting Processor
  authors: [Piet Hoogelande, Isaura Benavolente]
  abstract: >-
    The best control pulses for a superconducting quantum computer change within hours, and recalibrating them takes
    the machine out of service. We interleave short probe circuits with users' jobs and track the pulse parameters
    with a Kalman filter. Over thirty days on a 27-qubit device, the median two-qubit gate error stayed at 0.41%,
    against 0.73% with daily calibration, while the probes used 2% of the running time. Sudden jumps caused by
    material defects are detected and trigger a change of qubit frequency.

- name: 2509.90013v1
  date: 2025-09-15 14:13
  categories: [quant-ph, cs.CC]
  title: Classical Simulation of Shallow Quantum Circuits by Truncated Pauli Paths
  authors: [Yevgenia Tolmacheck, Isaura Benavolente]
  abstract: >-
    We estimate expectation values of quantum circuits by propagating the observable backwards and discarding Pauli
    operators of weight above $k$. For circuits whose layers are invariant under single-qubit rotations, the mean
    squared error is at most $(2/3)^k$, independent of depth and connectivity. A laptop reproduces the results of a
    recent 100-qubit experiment in eleven minutes. The method fails for structured circuits that refocus information,
    such as echoes, which we propose as better candidates for demonstrating a quantum advantage.

- name: 1807.90019v1
  date: 2018-07-24 17:43
  categories: [hep-ex, astro-ph.CO]
  title: Search for Dark Matter Below $1\,\mathrm{GeV}/c^2$ with the HALCYON-II Detector
  authors: [The HALCYON Collaboration]
  comment: 19 pages, 12 figures
  journalref: Particle Searches D 41, 052003 (2019)
  dois: [10.5555/psd.41.052003]
  abstract: >-
    We report a search for light dark matter using 212 kilogram-days of data from HALCYON-II, an array of cryogenic
    sapphire crystals operated 1,400 metres underground. Each crystal is read out by two superconducting thermometers,
    whose coincidence rejects events that originate in the sensors themselves, and reaches a threshold of
    $18\,\mathrm{eV}$ for nuclear recoils. The energy scale was established with pulses of ultraviolet light and
    checked against the recoils that follow the capture of thermal neutrons; the two methods agree to within 4%.
    Selection criteria were fixed on a tenth of the data before the remainder was examined. We observe 37 events in
    the signal region between 30 and $200\,\mathrm{eV}$, where $34.2 \pm 5.1$ are expected from radioactivity in the
    shielding and from the relaxation of stress in the crystal supports. The spectrum and its variation in time are
    consistent with background alone. We therefore set upper limits, at 90% confidence, on the spin-independent cross
    section for scattering on nucleons, reaching $\sigma < 2.3 \times 10^{-39}\,\mathrm{cm}^2$ at a mass of
    $0.5\,\mathrm{GeV}/c^2$. These improve on earlier results by a factor of six for masses between 0.2 and
    $0.8\,\mathrm{GeV}/c^2$. Below $30\,\mathrm{eV}$ we see a steeply rising population of events whose rate decays
    over several weeks after each cooling of the apparatus and returns after warming. This behaviour excludes dark
    matter as their origin, and suggests microscopic fractures. A redesigned holder, now being tested, is expected to
    suppress them tenfold.

- name: 2106.90025v1
  date: 2021-06-28 14:17
  categories: [astro-ph.CO, gr-qc]
  title: A Measurement of $H_0$ from Six Lensed Supernovae and Its Tension with $\Lambda$CDM
  authors: [Ximena Arrozagaray, Fintan Kilbrannock, Ásgeir Þorvaldnes]
  abstract: >-
    The delays between the images of a gravitationally lensed supernova give a distance that does not depend on the
    local distance ladder. From six such systems we obtain $H_0 = 71.2 \pm 2.6\,\mathrm{km\,s^{-1}\,Mpc^{-1}}$ in a
    flat $\Lambda$CDM cosmology. The known brightness of the supernovae breaks the mass-sheet degeneracy that limits
    studies of lensed quasars. Our value lies between the early-universe and local determinations and excludes
    neither. About forty systems would be needed to decide between them at three standard deviations.

- name: 1610.90012v1
  date: 2016-10-13 18:17
  categories: [hep-th, gr-qc]
  title: Entanglement Entropy of $SU(N)$ Gauge Theory on a Thin Torus
  authors: [Fintan Kilbrannock]
  comment: 26 pages
  abstract: >-
    We compute the entanglement entropy of a strip in $SU(N)$ gauge theory compactified on a small torus, where
    confinement can be studied at weak coupling. Edge modes on the boundary of the strip contribute a term
    proportional to $\log N$ that is absent from the holographic result at leading order. As the width passes the
    inverse mass gap, the entropy shows a smooth crossover, which sharpens into a transition only as $N \to \infty$.
    We compare with lattice data for two and three colours.

- name: 2204.90018v1
  date: 2022-04-21 11:17
  categories: [cond-mat.mes-hall, cond-mat.str-el]
  title: Strain Maps Explain Why Twisted Bilayers Disagree
  authors: [Ásgeir Þorvaldnes, Mei-Fen Shaolun]
  abstract: >-
    Twisted bilayer graphene devices with the same nominal angle often show different phase diagrams. We image the
    moiré lattice of seventeen devices after measuring their transport, and find uniaxial strain between 0.05% and
    0.6%. Correlated insulating states occur only below 0.2%, whereas superconductivity persists across the whole
    range, which suggests that the one is not the parent of the other. Most of the strain is introduced when the metal
    contacts are deposited, and a trench etched around the channel relieves it.

- name: 1901.90017v1
  date: 2019-01-22 08:09
  categories: [physics.flu-dyn]
  title: Why a Spinning Coin Chatters Before It Stops
  authors: [Ximena Arrozagaray, Piet Hoogelande]
  journalref: Everyday Fluids 14, 033 (2019)
  dois: [10.5555/ef.14.033]
  abstract: >-
    A coin spun on a table rattles ever faster and then stops abruptly. We film steel discs at 20,000 frames per
    second, at air pressures from one atmosphere down to one thousandth of it. The precession rate diverges as $(t_0 -
    t)^{-1/3}$ for most of the motion, as rolling friction predicts, regardless of the pressure. Viscous drag in the
    thin layer of air under the disc dominates only in the last 30 milliseconds, after which the rim loses contact
    with the table.
