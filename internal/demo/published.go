package demo

import "github.com/papersift/papersift/internal/standin"

// Publish gives the stand-in's catalogs some invented papers, under a DOI prefix that no publisher has.
func Publish(s *standin.Server) {
	s.Publish(
		standin.Published{
			Title:   "Reward Models Are Overconfident",
			Authors: []string{"Tobiah Quennell", "Saoirse Dunmarrow", "Kwabena Oforiwe"},
			Venue:   "ICLR",
			Year:    2024,
		},
		standin.Published{
			Title:   "RLHF Does Not Hurt Calibration If You Ask in Words",
			Authors: []string{"Priyamvada Kelkarni", "Jonas Ehrenwick"},
			Venue:   "EMNLP",
			Year:    2024,
			DOI:     "10.99999/emnlp.2024.412",
		},
		standin.Published{
			Title:   "Temperature Scaling under Shifting Label Priors",
			Authors: []string{"Ilse Varnhagen", "Dele Akinmoro"},
			Venue:   "ICML",
			Year:    2021,
		},
		standin.Published{
			Title:   "Counting Confident Mistakes in Image Classifiers",
			Authors: []string{"Ruoxin Taishen", "Colm Tierlagh", "Ilse Varnhagen"},
			Venue:   "CVPR Workshops",
			Year:    2022,
			DOI:     "10.99999/cvprw.2022.77",
		},
		standin.Published{
			Title:       "Weather Forecasters Grow Overconfident with Praise",
			Authors:     []string{"Edda Mirrowdale", "Anselm Okoriwe"},
			Venue:       "Journal of Invented Psychology",
			Year:        2016,
			DOI:         "10.99999/jip.2016.31",
			Retracted:   true,
			OutsideDBLP: true,
		},
	)
}
