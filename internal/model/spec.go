package model

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"path"
)

// Spec pins a model to exact files at a hub.
type Spec struct {
	Name       string // as commands call it
	Repository string
	Revision   string
	MaxTokens  int // a longer input is cut
	Files      []File
}

// File is one of a model's four files.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// The names of a model's files.
const (
	ConfigFile     = "config.json"
	VocabularyFile = "vocab.json"
	MergesFile     = "merges.txt"
	WeightsFile    = "model.safetensors"
)

var (
	vocabulary = File{VocabularyFile, 798_293, "ed19656ea1707df69134c4af35c8ceda2cc9860bf2c3495026153a133670ab5e"}
	merges     = File{MergesFile, 456_356, "fe36cab26d4f4421ed725e10a2e9ddb7f799449c603a96e7f29b5a3c82a95862"}
)

// Encoder gives a text a vector of unit length. Texts that mean the same have vectors that are close.
var Encoder = Spec{
	Name:       "encoder",
	Repository: "ibm-granite/granite-embedding-30m-english",
	Revision:   "9b5b096411652ec1189c68fcfb90d0a82c5b45af",
	MaxTokens:  256,
	Files: []File{
		{ConfigFile, 683, "875a866ab8bd1bdf0aa304977ce49c03c97323546ea67cb24110c00214cff984"},
		vocabulary,
		merges,
		{WeightsFile, 60_602_024, "3b1fcdc9c5eb954f603bc386474e321505ff29c6c67f21e3aa8db3d2d1a533cf"},
	},
}

// Judge gives the probabilities that a first text contradicts a second, entails it, or does neither.
var Judge = Spec{
	Name:       "judge",
	Repository: "cross-encoder/nli-MiniLM2-L6-H768",
	Revision:   "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
	MaxTokens:  256,
	Files: []File{
		{ConfigFile, 875, "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3"},
		vocabulary,
		merges,
		{WeightsFile, 328_499_560, "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35"},
	},
}

// Size is that of all the files, in bytes.
func (s Spec) Size() (size int64) {
	for _, f := range s.Files {
		size += f.Size
	}
	return size
}

// Megabytes is Size, rounded up.
func (s Spec) Megabytes() int { return Megabytes(s.Size()) }

// Megabytes rounds a number of bytes up.
func Megabytes(size int64) int { return int((size + 999_999) / 1_000_000) }

// Folder is the name of the model's own folder, which is the one that cloning its repository makes.
func (s Spec) Folder() string { return path.Base(s.Repository) }

// ErrOtherContent means that a file is not the pinned one.
var ErrOtherContent = errors.New("it is damaged, or from another model: its checksum is wrong")

// Check reads all of content, and returns ErrOtherContent unless that is this file.
func (f File) Check(content io.Reader) error {
	sum := sha256.New()
	if _, err := io.Copy(sum, content); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != f.SHA256 {
		return ErrOtherContent
	}
	return nil
}
