# Robotics and sensor calibration.
# Every paper, person and result here is invented.

- name: 2207.90003v1
  date: 2022-07-05 17:57
  categories: [cs.RO, eess.SP]
  title: A Survey of Sensor Calibration
  authors: [Henrike Dalgaarde, Osvaldo Pirraglini, Mei-Fen Shaolun]
  comment: 38 pages, 240 references
  journalref: Field Robotics Reviews 9 (2023) 1-38
  dois: [10.5555/frr.2023.001]
  abstract: >-
    A robot can combine its sensors only if it knows how each distorts the world, where each is mounted, and how their
    clocks differ. This survey covers three decades of methods for estimating those quantities for cameras, lidars,
    radars and inertial units. We organize the field by the source of the constraint: a manufactured target, the
    structure of an ordinary scene, or the motion of the platform itself. For each family we state the underlying
    estimation problem in common notation, the motions and scenes under which its parameters are observable, and the
    accuracy that has been demonstrated outside the laboratory. Target-based methods remain the most precise, but they
    describe the robot only on the day of the procedure, and we collect evidence that temperature, vibration and minor
    collisions move the extrinsic parameters by more than the reported uncertainty within weeks. Online methods follow
    such drift, at the risk of absorbing errors that belong to other parts of the system. Learned methods tolerate
    poor initial guesses, but seldom transfer to a new arrangement of sensors. To make the comparison concrete, we run
    nineteen open-source calibration tools on the same recordings from a car, a quadrotor and a legged robot. Their
    estimates disagree by up to 1.4 degrees and six centimetres, and an unmodelled time offset is the most frequent
    cause. We end with a checklist for practitioners and a set of open problems, chief among them how to tell that a
    calibration has gone stale without ground truth.

- name: 1909.90008v1
  date: 2019-09-10 07:23
  categories: [cs.RO, cs.CV]
  title: Targetless Lidar-Camera Calibration from Shadows and Edges
  authors: [Osvaldo Pirraglini, Birgitta Norrhamn]
  comment: Accepted at ICRA 2020
  abstract: >-
    We estimate the rigid transform between a lidar and a camera from ordinary street scenes. Jumps in depth are
    aligned with edges in the image, after discarding the edges that a sun model attributes to shadows. Ten seconds of
    driving give an extrinsic calibration within 0.1 degrees and 15 millimetres of a checkerboard reference. The
    optimization converges from errors of up to eight degrees, and runs continuously on one processor core, so that a
    knocked sensor is noticed within a minute.

- name: 2102.90013v1
  date: 2021-02-16 10:11
  categories: [eess.SP, physics.ao-ph]
  title: Drift and Field Calibration of Low-Cost Air Quality Sensors
  authors: [Mei-Fen Shaolun, Aroha Tewhaitiri]
  dois: [10.5555/ems.2021.377]
  abstract: >-
    We operated 120 inexpensive particle sensors beside reference instruments for two years. Humidity explains most of
    their error in the first months, after which dust on the optics causes a steady loss of sensitivity. A calibration
    fitted once at installation is worse than none after fourteen months. We propose recalibrating the network at
    night, when pollution is nearly uniform across the city, by chaining comparisons from a single reference station.
    This keeps the mean error below $3\,\mu\mathrm{g}/\mathrm{m}^3$ without site visits.

- name: 1511.90002v1
  date: 2015-11-04 08:05
  categories: [cs.RO, eess.SY]
  title: Temperature-Aware Calibration of Inertial Sensors Without a Turntable
  authors: [Henrike Dalgaarde]
  abstract: >-
    The biases of consumer gyroscopes and accelerometers change as the device warms up. We describe a calibration
    procedure that needs no equipment: the unit is cooled, switched on, and placed by hand in a dozen arbitrary
    orientations while it warms. Gravity has the same magnitude in each, which determines scale, misalignment and a
    quadratic thermal model. On thirty units the procedure reduces heading drift fivefold, coming within 20% of the
    result obtained with a precision turntable in a climate chamber.

- name: 2304.90019v1
  date: 2023-04-19 13:51
  categories: [cs.RO, cs.LG]
  title: Folding Laundry from Fifty Demonstrations with a Diffusion Policy
  authors: [Birgitta Norrhamn, Kaveh Rostamzand, Jun-Seo Hwangbok]
  comment: Accepted at CoRL 2023
  abstract: >-
    People fold the same shirt in different ways, and a policy that averages their motions folds nothing. We represent
    a two-armed robot's policy as a diffusion model over short sequences of actions, conditioned on two wrist cameras.
    From fifty demonstrations per garment it succeeds in 84% of trials, against 37% for ordinary behaviour cloning.
    Demonstrations that include a mistake and its correction are worth about three clean ones. Dark, shiny fabric
    remains difficult, because its creases are hard to see.

- name: 2010.90022v1
  date: 2020-10-26 07:02
  categories: [cs.RO, cs.LG]
  title: Sim-to-Real Locomotion Depends on the Motor Model
  authors: [Kaveh Rostamzand, Ulrike Feddersohn]
  abstract: >-
    Legged robots are trained by reinforcement learning in simulators whose parameters are randomized in the hope of
    covering reality. We vary fourteen such parameters one at a time and test 300 policies on a real quadruped. Only
    three matter: actuator delay, the torque limit at speed, and ground friction. Measuring the first two on a bench,
    and randomizing only the third, gives a gait that is 30% faster and more economical than broad randomization does,
    with no increase in falls.

- name: 2408.90010v1
  date: 2024-08-07 07:36
  categories: [cs.RO, cs.AI, cs.CL]
  title: 'Robots That Ask for Help: Conformal Planning with Language Models'
  authors: [Ulrike Feddersohn, Dele Akinmoro, Osvaldo Pirraglini]
  abstract: >-
    A language model that plans for a household robot will confidently pick one reading of an ambiguous request. We
    use conformal prediction to turn its scores into a set of candidate actions that contains the intended one with a
    chosen probability, and have the robot ask a question when the set has several members. In 400 kitchen trials the
    robot reaches the target success rate of 90% while asking a third less often than a fixed threshold does. The
    guarantee weakens when users change their phrasing over time.

- name: 1707.90015v1
  date: 2017-07-18 17:42
  categories: [cs.RO, cs.CV]
  title: Loop Closure Across Seasons for Orchard Robots
  authors: [Aroha Tewhaitiri, Henrike Dalgaarde]
  abstract: >-
    Every row of an orchard looks like the next, and none looks the same in winter as in summer, so visual place
    recognition fails there. We describe a place by the spacing of successive trunks, which is slightly irregular and
    does not change with the season. Matching sequences of eight gaps identifies the row with 99% precision. Added to
    a standard SLAM system, the descriptor keeps a map of twelve hectares consistent to within twenty centimetres over
    a full year of operation.

- name: 2508.90020v1
  date: 2025-08-21 10:56
  categories: [cs.RO, cs.AI]
  title: How Many Trials Does a Robot Comparison Need?
  authors: [Ulrike Feddersohn, Kaveh Rostamzand]
  abstract: >-
    Papers on robot manipulation commonly compare policies on ten or twenty trials. We run two pairs of policies 1,000
    times each and resample the outcomes. With twenty trials, the worse policy appears to win in a quarter of
    experiments, and changes in daylight shift success rates by more than the typical claimed improvement. Alternating
    the policies on matched starting positions, with the operator unaware of which is running, and stopping by a
    sequential test gives reliable conclusions in about seventy trials.
