package web

import (
	"github.com/parlour/parlour/web/internal/pages/console"
	"github.com/parlour/parlour/web/internal/pages/guest"
	"github.com/parlour/parlour/web/internal/pages/lists"
	"github.com/parlour/parlour/web/internal/pages/lobby"
	"github.com/parlour/parlour/web/internal/pages/poster"
	"github.com/parlour/parlour/web/internal/pages/report"
	"github.com/parlour/parlour/web/internal/pages/tools"
	"github.com/parlour/parlour/web/internal/pages/tv"
	"github.com/parlour/parlour/web/internal/ui/layout"
)

// Visit is one reader's request for a page. Its fields are at [layout.Visit].
type Visit = layout.Visit

// Call is something that a guest is wanted for, elsewhere than on the page they have open. Its
// fields are at [layout.Call].
type Call = layout.Call

// CallKind says what a guest is wanted for. It is defined at [layout.CallKind].
type CallKind = layout.CallKind

// A Challenge waits for an answer, a Summons is followed at once, a Reminder tells of a match that the
// guest has left and may lose, and a ReadyCheck leads to the tournament's page. Declined tells the
// sender of a challenge that there will be no match. A QuizInvitation is to a quiz that gathers, and a
// QuizReminder to one of the guest's own.
const (
	Challenge  CallKind = layout.Challenge
	Summons    CallKind = layout.Summons
	Reminder   CallKind = layout.Reminder
	ReadyCheck CallKind = layout.ReadyCheck
	Declined   CallKind = layout.Declined

	TournamentOver CallKind = layout.TournamentOver
	QuizInvitation CallKind = layout.QuizInvitation
	QuizReminder   CallKind = layout.QuizReminder
)

// Lobby is the rooms that everybody sees on the first page. Its fields are at [lobby.Lobby].
type Lobby = lobby.Lobby

// Visitor is a guest who has a page open. Its fields are at [lobby.Visitor].
type Visitor = lobby.Visitor

// OwnRoom is an open room in which the reader has a seat. Its fields are at [lobby.OwnRoom].
type OwnRoom = lobby.OwnRoom

// OwnMatch is a finished match, and the seat that the reader had in it. Its fields are at
// [lobby.OwnMatch].
type OwnMatch = lobby.OwnMatch

// Tool is a page of one game's own, which reads a pasted or uploaded text. Its fields and methods
// are at [tools.Tool].
type Tool = tools.Tool

// Console is the live part of the host's page. Its fields are at [console.Console].
type Console = console.Console

// SecretList is the page on which the host gives a game a list of secrets. Its fields and methods
// are at [lists.SecretList].
type SecretList = lists.SecretList

// ListedSecrets is all that was found in a list, usable or not. Its methods are at
// [lists.ListedSecrets].
type ListedSecrets = lists.ListedSecrets

// ListDraft is a list as it has been read, before the host accepts it. Its methods are at [lists.Draft].
type ListDraft = lists.Draft

// Report is how the guests did with a game's words in one evening. Its fields and methods are at [report.Report].
type Report = report.Report

// ReportedQuiz is a quiz in a [Report]. Its fields are at [report.Quiz].
type ReportedQuiz = report.Quiz

// TV is what the big screen shows. Its fields are at [tv.TV].
type TV = tv.TV

// WiFi is a network for guests to join, as [ReadWiFi] returns it. It is defined at [poster.WiFi].
type WiFi = poster.WiFi

// Scene is what the big screen is about. It is defined at [tv.Scene].
type Scene = tv.Scene

// The scenes of the big screen, apart from a quiz's.
const (
	GatheringScene = tv.Gathering
	PairingsScene  = tv.Pairings
	MatchScene     = tv.Match
	StandingsScene = tv.Standings
	FinaleScene    = tv.Finale
)

// PinnableScenes returns those that the host can keep the big screen on.
func PinnableScenes() []Scene { return tv.Pinnable() }

// GuestRecord is a guest's latest matches. Its fields are at [guest.Record].
type GuestRecord = guest.Record

// GuestMatch is a result from one guest's side. Its fields are at [guest.Match].
type GuestMatch = guest.Match

// Evening is what one guest has done since the evening began. Its fields are at [guest.Evening].
type Evening = guest.Evening

// Place is a rank among so many. Its fields are at [guest.Place].
type Place = guest.Place
