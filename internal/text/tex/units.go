package tex

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// units are the commonest of siunitx's commands.
var units = map[string]string{
	"nano": "n", "micro": "µ", "milli": "m", "centi": "c", "kilo": "k", "mega": "M", "giga": "G", "tera": "T", "peta": "P",
	"kibi": "Ki", "mebi": "Mi", "gibi": "Gi", "tebi": "Ti",
	"percent": "%", "times": "×", "per": "/", "square": "square ", "cubic": "cubic ", "squared": "²", "nothing": "",
	"degree": "°", "celsius": "°C", "degreeCelsius": "°C",
	"byte": "B", "second": "s", "minute": "min", "hour": "h", "hertz": "Hz", "meter": "m", "metre": "m", "gram": "g",
	"watt": "W", "joule": "J", "volt": "V", "kelvin": "K", "decibel": "dB", "electronvolt": "eV",
}

var unitCommand = lazyregexp.New(`\\\pL+ *`)

// Quantity writes a number with a unit of siunitx. A command that it does not know stands for its name, as \GeV does.
func Quantity(number, unit string) string {
	unit = Plain(unitCommand.ReplaceAllStringFunc(unit, func(command string) string {
		name := strings.Trim(command, `\ `)
		if symbol, known := units[name]; known {
			return symbol
		}
		return name
	}))
	if unit == "%" || unit == "×" || unit == "°" {
		return number + unit
	}
	return strings.TrimSpace(number + " " + unit)
}
