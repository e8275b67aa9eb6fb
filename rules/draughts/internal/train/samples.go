package main

import (
	"encoding/binary"
	"errors"
	"os"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// sample is a position in which nothing can be taken, and the share of the points that White may expect from it.
type sample struct {
	Position engine.Position
	Share    float32
}

func readSamples(path string) ([]sample, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	samples := make([]sample, len(data)/binary.Size(sample{}))
	_, err = binary.Decode(data, binary.LittleEndian, samples)
	return samples, err
}

func appendSamples(path string, samples []sample) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(binary.Write(file, binary.LittleEndian, samples), file.Close())
}
