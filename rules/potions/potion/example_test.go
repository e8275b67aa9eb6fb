package potion_test

import (
	"fmt"

	"github.com/parlour/parlour/rules/potions/potion"
)

func Example() {
	a, b := potion.New(3, 5, 0, 2), potion.New(2, 2, 3, 0)
	fmt.Println(a)
	fmt.Println(a.Add(b))
	fmt.Println(a.Sub(b))
	fmt.Println(a.Sub(b).Mul(2))
	// Output:
	// Potion(duration=3, strength=5, agility=0, intelligence=2)
	// Potion(duration=2, strength=7, agility=3, intelligence=2)
	// Potion(duration=3, strength=3, agility=-3, intelligence=2)
	// Potion(duration=3, strength=6, agility=-6, intelligence=4)
}

func ExamplePotion_copy() {
	original := potion.New(3, 5, 0, 2)
	duplicate := original
	fmt.Println(duplicate == original)
	duplicate.NextTurn()
	fmt.Println(duplicate == original, original.Duration)
	// Output:
	// true
	// false 3
}

func ExamplePotion_NextTurn() {
	p := potion.New(2, 2, 3, 0)
	for range 3 {
		ranOut := p.NextTurn()
		fmt.Println(p.Duration, ranOut)
	}
	// Output:
	// 1 false
	// 0 true
	// 0 false
}

func ExampleHero() {
	var hero potion.Hero
	fmt.Println(hero.Stats())
	hero.Drink(potion.New(3, 2, -1, 1))
	fmt.Println(hero.Stats())
	hero.NextTurn()
	fmt.Println(hero.Stats())
	hero.Drink(potion.New(4, -1, 4, 3))
	fmt.Println(hero.Stats())
	for range 4 {
		hero.NextTurn()
		fmt.Println(hero.Stats())
	}
	// Output:
	// {0 0 0}
	// {2 -1 1}
	// {2 -1 1}
	// {1 3 4}
	// {1 3 4}
	// {-1 4 3}
	// {-1 4 3}
	// {0 0 0}
}

func ExampleHero_String() {
	var hero potion.Hero
	hero.Drink(potion.New(3, 2, -1, 1))
	fmt.Println(hero)
	// Output:
	// Player {
	// strength: 2
	// agility: -1
	// intelligence: 1
	// }
}

// A named kind is a plain potion, so it mixes and is drunk like any other.
func ExampleOfStrength() {
	var hero potion.Hero
	hero.Drink(potion.OfStrength(2, 5))
	for range 3 {
		fmt.Println(hero.Stats().Strength)
		hero.NextTurn()
	}
	fmt.Println(potion.OfAgility(3, 1).Add(potion.OfIntelligence(4, 2)))
	// Output:
	// 5
	// 5
	// 0
	// Potion(duration=3, strength=0, agility=1, intelligence=2)
}
