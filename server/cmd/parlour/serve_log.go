package main

import (
	"io"
	"log/slog"
)

type logFlags struct {
	LogFormat string `env:"PARLOUR_LOG_FORMAT" enum:"text,json" default:"text" placeholder:"text|json" help:"How to write the log. By default, ${default}."`
}

func (f logFlags) logger(out io.Writer) *slog.Logger {
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, nil))
	}
	return slog.New(slog.NewTextHandler(out, nil))
}
