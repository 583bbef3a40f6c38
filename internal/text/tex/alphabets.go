package tex

import "strings"

var (
	superscripts = pairs(`0⁰ 1¹ 2² 3³ 4⁴ 5⁵ 6⁶ 7⁷ 8⁸ 9⁹ +⁺ -⁻ =⁼ (⁽ )⁾ aᵃ bᵇ cᶜ dᵈ eᵉ fᶠ gᵍ hʰ iⁱ jʲ kᵏ lˡ mᵐ nⁿ oᵒ pᵖ rʳ
		sˢ tᵗ uᵘ vᵛ wʷ xˣ yʸ zᶻ Aᴬ Bᴮ Dᴰ Eᴱ Gᴳ Hᴴ Iᴵ Jᴶ Kᴷ Lᴸ Mᴹ Nᴺ Oᴼ Pᴾ Rᴿ Tᵀ Uᵁ Vⱽ Wᵂ
		−⁻ ⊤ᵀ ∘° °° ′′ ** ∗* †† ‡‡ ®® ™™`)
	subscripts = pairs(`0₀ 1₁ 2₂ 3₃ 4₄ 5₅ 6₆ 7₇ 8₈ 9₉ +₊ -₋ −₋ =₌ (₍ )₎ aₐ eₑ hₕ iᵢ jⱼ kₖ lₗ mₘ nₙ oₒ pₚ rᵣ sₛ tₜ uᵤ vᵥ xₓ`)
)

func pairs(list string) map[rune]rune {
	table := map[rune]rune{}
	for pair := range strings.FieldsSeq(list) {
		runes := []rune(pair)
		table[runes[0]] = runes[1]
	}
	return table
}

// alphabet is one of Unicode's mathematical alphabets: A to Z and then a to z
// in a row, with holes for the letters that were encoded earlier.
type alphabet struct {
	capitalA rune
	earlier  map[rune]rune
}

var (
	blackboard   = alphabet{'𝔸', pairs("Cℂ Hℍ Nℕ Pℙ Qℚ Rℝ Zℤ 1𝟙")}
	calligraphic = alphabet{'𝒜', pairs("Bℬ Eℰ Fℱ Hℋ Iℐ Lℒ Mℳ Rℛ eℯ gℊ oℴ")}
	fraktur      = alphabet{'𝔄', pairs("Cℭ Hℌ Iℑ Rℜ Zℨ")}

	alphabets = map[string]alphabet{
		"mathbb": blackboard, "Bbb": blackboard, "mathbbm": blackboard, "mathds": blackboard,
		"mathcal": calligraphic, "mathscr": calligraphic, "mathfrak": fraktur,
	}
)

func restyle(text string, style alphabet) string {
	if strings.Contains(text, `\`) {
		return text // an unknown command must stay legible
	}
	return strings.Map(func(c rune) rune {
		switch {
		case style.earlier[c] != 0:
			return style.earlier[c]
		case 'A' <= c && c <= 'Z':
			return style.capitalA + c - 'A'
		case 'a' <= c && c <= 'z':
			return style.capitalA + 26 + c - 'a'
		}
		return c
	}, text)
}
