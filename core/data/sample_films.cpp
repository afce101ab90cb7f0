#include "core/data/sample_films.h"

#include <array>

namespace lowrank {
namespace {

struct Genre {
  const char* name;
  Index family;
  std::array<const char*, 15> films;
};

constexpr std::array<Genre, genreCount> genres{{
    {.name = "Sci-Fi",
     .family = 0,
     .films = {"Star Wars", "The Matrix", "Alien", "Blade Runner", "Interstellar",
               "Back to the Future", "Inception", "The Terminator", "2001: A Space Odyssey",
               "Arrival", "Dune", "District 9", "Gattaca", "Moon", "Solaris"}},
    {.name = "Romance",
     .family = 1,
     .films = {"Titanic", "Casablanca", "Pretty Woman", "Notting Hill", "When Harry Met Sally",
               "The Notebook", "Amélie", "Before Sunrise", "Pride and Prejudice", "Roman Holiday",
               "Sleepless in Seattle", "Love Actually", "Moonstruck", "In the Mood for Love",
               "Brief Encounter"}},
    {.name = "Animation",
     .family = 2,
     .films = {"Toy Story", "The Lion King", "Finding Nemo", "Shrek", "Spirited Away", "Up",
               "Frozen", "WALL-E", "Ratatouille", "Inside Out", "Coco", "My Neighbor Totoro",
               "The Iron Giant", "Coraline", "Chicken Run"}},
    {.name = "Crime",
     .family = 3,
     .films = {"The Godfather", "Pulp Fiction", "Goodfellas", "Fargo", "Heat", "The Departed",
               "Reservoir Dogs", "Scarface", "Casino", "The Usual Suspects", "L.A. Confidential",
               "City of God", "Chinatown", "Snatch", "Rififi"}},
    {.name = "Comedy",
     .family = 2,
     .films = {"Groundhog Day", "Ghostbusters", "Home Alone", "The Big Lebowski", "Airplane!",
               "Dumb and Dumber", "Superbad", "Bridesmaids", "Some Like It Hot", "Life of Brian",
               "Hot Fuzz", "Office Space", "This Is Spinal Tap", "Tootsie", "Duck Soup"}},
    {.name = "Horror",
     .family = 3,
     .films = {"The Shining", "Psycho", "The Exorcist", "Halloween", "Scream", "Get Out",
               "The Thing", "The Ring", "Carrie", "A Nightmare on Elm Street", "Hereditary",
               "The Conjuring", "28 Days Later", "Suspiria", "Nosferatu"}},
    {.name = "Action",
     .family = 0,
     .films = {"Die Hard", "The Dark Knight", "Mad Max: Fury Road", "Gladiator", "Speed",
               "John Wick", "Top Gun", "The Bourne Identity", "Casino Royale", "Lethal Weapon",
               "Kill Bill", "Mission: Impossible", "Point Break", "The Raid", "Hard Boiled"}},
    {.name = "Drama",
     .family = 1,
     .films = {"The Shawshank Redemption", "Forrest Gump", "Good Will Hunting", "Rain Man",
               "12 Angry Men", "Dead Poets Society", "Parasite", "Citizen Kane", "Whiplash",
               "Amadeus", "Moonlight", "The Social Network", "There Will Be Blood",
               "Bicycle Thieves", "Tokyo Story"}},
    {.name = "Fantasy",
     .family = 0,
     .films = {"The Fellowship of the Ring", "The Princess Bride", "The Wizard of Oz",
               "Pan's Labyrinth", "Edward Scissorhands", "Jumanji", "The Two Towers", "Big Fish",
               "Stardust", "Labyrinth", "The NeverEnding Story", "Hook", "Willow",
               "The Dark Crystal", "Time Bandits"}},
    {.name = "Musical",
     .family = 1,
     .films = {"Grease", "The Sound of Music", "La La Land", "Singin' in the Rain", "Mary Poppins",
               "Moulin Rouge!", "West Side Story", "Chicago", "Mamma Mia!", "My Fair Lady",
               "Cabaret", "Hairspray", "Fiddler on the Roof", "Top Hat",
               "The Umbrellas of Cherbourg"}},
    {.name = "War",
     .family = 4,
     .films = {"Saving Private Ryan", "Apocalypse Now", "Full Metal Jacket", "Dunkirk", "Platoon",
               "1917", "The Great Escape", "Black Hawk Down", "The Hurt Locker", "The Deer Hunter",
               "Das Boot", "The Thin Red Line", "Paths of Glory", "Patton", "Come and See"}},
    {.name = "Western",
     .family = 4,
     .films = {"The Good, the Bad and the Ugly", "Django Unchained", "Unforgiven",
               "Dances with Wolves", "True Grit", "Tombstone", "Once Upon a Time in the West",
               "The Magnificent Seven", "High Noon", "The Searchers", "A Fistful of Dollars",
               "3:10 to Yuma", "Rio Bravo", "Shane", "Stagecoach"}},
}};

}  // namespace

Index familyOf(Index genre) { return genres[genre].family; }

std::string filmName(Index film) {
  const Genre& genre = genres[genreOf(film)];
  const Index place = film / genreCount;
  const std::string title = place < genre.films.size()
                                ? genre.films[place]
                                : "Synthetic film " + std::to_string(film + 1);
  return title + " (" + genre.name + ")";
}

}  // namespace lowrank
