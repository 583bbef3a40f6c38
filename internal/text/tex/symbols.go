package tex

import (
	"maps"
	"strings"
)

// The lists alternate a command's name and its text. Where several commands
// share a character, Escape writes the first.

// kernelMath holds the symbols that LaTeX has in maths without any package.
const kernelMath = `
	alpha α beta β gamma γ delta δ varepsilon ε epsilon ϵ zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ
	mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ varphi φ phi ϕ chi χ psi ψ omega ω
	Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
	ell ℓ hbar ℏ aleph ℵ wp ℘ Re ℜ Im ℑ imath ı jmath ȷ partial ∂ nabla ∇ infty ∞ emptyset ∅ prime ′ surd √
	forall ∀ exists ∃ neg ¬ lnot ¬ top ⊤ perp ⊥ bot ⊥ angle ∠ triangle △ flat ♭ natural ♮ sharp ♯
	clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠ ldots … dots … cdots ⋯ vdots ⋮ ddots ⋱
	times × div ÷ pm ± mp ∓ cdot · ast ∗ star ⋆ circ ∘ bullet • diamond ⋄ dagger † ddagger ‡ setminus ∖ wr ≀
	cap ∩ cup ∪ sqcap ⊓ sqcup ⊔ uplus ⊎ wedge ∧ land ∧ vee ∨ lor ∨ oplus ⊕ ominus ⊖ otimes ⊗ oslash ⊘ odot ⊙
	triangleleft ◁ triangleright ▷ bigcirc ◯
	sum ∑ prod ∏ coprod ∐ int ∫ oint ∮ bigcap ⋂ bigcup ⋃ bigwedge ⋀ bigvee ⋁ bigoplus ⨁ bigotimes ⨂
	leq ≤ le ≤ geq ≥ ge ≥ neq ≠ ne ≠ ll ≪ gg ≫ sim ∼ simeq ≃ approx ≈ cong ≅ equiv ≡ asymp ≍ doteq ≐ propto ∝
	prec ≺ succ ≻ preceq ⪯ succeq ⪰ in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ sqsubseteq ⊑
	sqsupseteq ⊒ vdash ⊢ dashv ⊣ models ⊨ parallel ∥ bowtie ⋈ mid | vert | Vert ‖ colon : backslash \
	rightarrow → to → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ mapsto ↦
	longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ Longleftarrow ⟸ Longleftrightarrow ⟺
	iff ⟺ longmapsto ⟼ hookrightarrow ↪ hookleftarrow ↩ uparrow ↑ downarrow ↓ updownarrow ↕ Uparrow ⇑ Downarrow ⇓
	nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ rightleftharpoons ⇌
	langle ⟨ rangle ⟩ lceil ⌈ rceil ⌉ lfloor ⌊ rfloor ⌋ lbrace { rbrace } lbrack [ rbrack ]`

// packagedMath holds symbols from packages, each followed by an imitation.
const packagedMath = `
	lesssim ≲ \mathrel{\raise.3ex\hbox{$<$}\kern-.75em\lower.7ex\hbox{$\sim$}}
	gtrsim ≳ \mathrel{\raise.3ex\hbox{$>$}\kern-.75em\lower.7ex\hbox{$\sim$}}
	leqslant ⩽ \leq geqslant ⩾ \geq varnothing ∅ \emptyset checkmark ✓ \surd implies ⟹ \Longrightarrow
	subsetneq ⊊ \subset nsubseteq ⊈ \not\subseteq nmid ∤ \not\mid nexists ∄ \not\exists nrightarrow ↛ \not\to
	square □ \mbox{\fbox{}} rtimes ⋊ \mathbin{\times\!|} ltimes ⋉ \mathbin{|\!\times} varkappa ϰ \kappa`

// kernelLetters and t1Letters hold letters; LaTeX's default encoding lacks the latter.
const (
	kernelLetters = `ss ß ae æ AE Æ oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i ı j ȷ`
	t1Letters     = `dh ð DH Ð dj đ DJ Đ th þ TH Þ ng ŋ NG Ŋ`
)

// kernelText holds the symbols that LaTeX has outside maths without any package.
const kernelText = `
	textbackslash \ textbraceleft { textbraceright } textless < textgreater > textbar | textasciitilde ~
	textasciicircum ^ ldots … textellipsis … S § textsection § P ¶ dag † textdagger † ddag ‡ pounds £ textsterling £
	texteuro € textyen ¥ textcent ¢ copyright © textcopyright © textregistered ® texttrademark ™ textperthousand ‰
	textexclamdown ¡ textquestiondown ¿`

// otherSymbols are read but never written.
const otherSymbols = `
	% % & & _ _ # # $ $ { { } } | ‖ textunderscore _ textdollar $ textquotesingle ' textquotedbl " textendash –
	textemdash — textquoteleft ‘ textquoteright ’ lq ‘ rq ’ textquotedblleft “ textquotedblright ” guillemotleft «
	guillemotright » slash / hyp - textdegree ° degree ° texttimes × textpm ± textminus − textbullet • textmu μ
	textperiodcentered · textapprox ≈ textrightarrow → textleftarrow ← euro € circledR ® LaTeX LaTeX TeX TeX BibTeX BibTeX
	textalpha α textbeta β textgamma γ textdelta δ textepsilon ε textlambda λ textpi π textsigma σ upmu μ micro μ
	varGamma Γ varDelta Δ varTheta Θ varLambda Λ varPi Π varSigma Σ varPhi Φ varPsi Ψ varOmega Ω eps ε
	lt < gt > lvert | rvert | lVert ‖ rVert ‖ dotsc … dotsb ⋯ Box □ Diamond ◇ circledast ⊛ vDash ⊨ unlhd ⊴ unrhd ⊵
	coloneqq ≔ triangleq ≜ iint ∬ leadsto ⇝ rightsquigarrow ⇝ twoheadrightarrow ↠ rightleftarrows ⇄ circlearrowright ↻
	therefore ∴ intercal ⊤ choose choose over /
	la ≲ ga ≳ sun ☉ Msun M☉ msun M☉ micron μm arcmin ′ arcsec ″ angstrom Å kms km/s
	eg e.g. ie i.e. etc etc. wrt w.r.t. aka a.k.a.`

var (
	letters = table(kernelLetters + " " + t1Letters)
	symbols = allSymbols()

	textAccents = map[string]rune{
		"`": '\u0300', "'": '\u0301', "^": '\u0302', "~": '\u0303', "=": '\u0304', "u": '\u0306', ".": '\u0307',
		`"`: '\u0308', "r": '\u030a', "H": '\u030b', "v": '\u030c', "d": '\u0323', "c": '\u0327', "k": '\u0328', "b": '\u0331',
	}
	mathAccents = map[string]rune{
		"grave": '\u0300', "acute": '\u0301', "hat": '\u0302', "widehat": '\u0302', "tilde": '\u0303', "widetilde": '\u0303',
		"bar": '\u0304', "overline": '\u0304', "breve": '\u0306', "dot": '\u0307', "ddot": '\u0308', "check": '\u030c',
		"vec": '\u20d7', "overrightarrow": '\u20d7',
	}
)

func table(list string) map[string]string { return column(list, 2, 1) }

// column maps the first field of each row of the given width to its nth.
func column(list string, width, n int) map[string]string {
	fields := strings.Fields(list)
	rows := make(map[string]string, len(fields)/width)
	for i := 0; i < len(fields); i += width {
		rows[fields[i]] = fields[i+n]
	}
	return rows
}

func allSymbols() map[string]string {
	all := table(kernelMath + kernelText + otherSymbols)
	maps.Copy(all, letters)
	maps.Copy(all, column(packagedMath, 3, 1))
	for name := range strings.FieldsSeq(`, ; : \ quad qquad space enspace thinspace nobreakspace newline linebreak break par newblock hfill`) {
		all[name] = " "
	}
	for name := range strings.FieldsSeq(`! - / @ negthinspace negmedspace`) {
		all[name] = ""
	}
	all[" "], all["etal"] = " ", "et al."
	return all
}
