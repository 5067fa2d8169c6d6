/* The game of ../../plain-game.yaml on EnTT with no suite around it, to compare with the adapter's
 * steps. Prints the mean frame in microseconds. */
#include <entt/entity/registry.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr std::size_t frames = 600;
constexpr std::size_t props = 12000, bullets = 3000, squads = 500, squad_size = 5;
constexpr std::size_t soldiers = squads * squad_size;
constexpr std::size_t first_bullet = props, first_squad = first_bullet + bullets;
constexpr std::size_t first_soldier = first_squad + squads, population = first_soldier + soldiers;
constexpr std::size_t shots = bullets / 60, toggles = population / 50, lookups = population / 10;
constexpr std::size_t transfers = soldiers / 200; /* and one more in every other frame */

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Sprite {
    std::uint32_t words[8];
};
struct Armour {
    std::uint32_t words[4];
};
struct Burning {
    std::uint32_t heat;
};
struct Squad {
    entt::entity first = entt::null;
};
struct Soldier {
    entt::entity squad, previous, next;
};

/* A frame's random choices, as places in `entities`. */
struct picks {
    std::vector<std::uint32_t> looked_up, doused, lit;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> transferred;
};

class game {
  public:
    game() {
        for (std::size_t i = 0; i < population; i++) {
            const entt::entity entity = spawn(i);
            if (i < first_bullet) registry.emplace<Armour>(entity, Armour{{1}});
            if (i >= first_squad && i < first_soldier) {
                leaders.emplace(entity);
            } else {
                sprites.emplace(entity, Sprite{{1}});
            }
            if (i >= first_soldier) {
                enlist(entity, members.emplace(entity),
                       entities[first_squad + (i - first_soldier) / squad_size]);
            }
        }
    }

    bool burns(std::uint32_t place) const {
        return fires.contains(entities[place]);
    }

    std::uint64_t play(std::size_t frame, const picks &chosen) {
        move();
        run_systems();
        transfer(chosen);
        propagate();
        const std::uint64_t sum = look_up(chosen);
        toggle(chosen);
        replace_bullets(first_bullet + frame * shots % bullets);
        return sum;
    }

  private:
    entt::entity spawn(std::size_t place) {
        const entt::entity entity = entities[place] = registry.create();
        positions.emplace(entity, static_cast<float>(place), 1.F, 2.F);
        velocities.emplace(entity, 1.F, 2.F, 3.F);
        return entity;
    }

    void enlist(entt::entity entity, Soldier &soldier, entt::entity squad) {
        soldier = {squad, entt::null, std::exchange(leaders.get(squad).first, entity)};
        if (soldier.next != entt::null) members.get(soldier.next).previous = entity;
    }

    static void move_page(Position *__restrict moved, const Velocity *by, std::size_t rows) {
        for (std::size_t row = 0; row < rows; row++) {
            moved[row].x += by[row].x;
            moved[row].y += by[row].y;
            moved[row].z += by[row].z;
        }
    }

    [[gnu::noinline]] void move() {
        constexpr std::size_t page_size = ENTT_PACKED_PAGE;
        for (std::size_t page = 0; page * page_size < movers.size(); page++) {
            move_page(positions.raw()[page], velocities.raw()[page],
                      std::min(page_size, movers.size() - page * page_size));
        }
    }

    [[gnu::flatten, gnu::noinline]] void run_systems() {
        unburnt.each([this](entt::entity entity, const Sprite &sprite) {
            positions.get(entity).y += static_cast<float>(sprite.words[0]);
        });
        alight.each([this](entt::entity entity, const Burning &burning, const Sprite &) {
            positions.get(entity).y += static_cast<float>(burning.heat);
        });
    }

    [[gnu::flatten, gnu::noinline]] void transfer(const picks &chosen) {
        for (const auto &[place, squad] : chosen.transferred) {
            Soldier &soldier = members.get(entities[place]);
            if (soldier.next != entt::null) members.get(soldier.next).previous = soldier.previous;
            if (soldier.previous != entt::null) {
                members.get(soldier.previous).next = soldier.next;
            } else {
                leaders.get(soldier.squad).first = soldier.next;
            }
            enlist(entities[place], soldier, entities[squad]);
        }
    }

    [[gnu::flatten, gnu::noinline]] void propagate() {
        for (const auto [entity, soldier] : members.each()) {
            positions.get(entity).z = positions.get(soldier.squad).z + velocities.get(entity).z;
        }
    }

    [[gnu::flatten, gnu::noinline]] std::uint64_t look_up(const picks &chosen) const {
        std::uint64_t sum = 0;
        for (const std::uint32_t place : chosen.looked_up) {
            if (!positions.contains(entities[place])) continue;
            const Position &position = positions.get(entities[place]);
            sum += static_cast<std::uint32_t>(position.x + position.y + position.z);
        }
        return sum;
    }

    [[gnu::flatten, gnu::noinline]] void toggle(const picks &chosen) {
        for (const std::uint32_t place : chosen.doused) fires.erase(entities[place]);
        for (const std::uint32_t place : chosen.lit) fires.emplace(entities[place], 1U);
    }

    [[gnu::flatten, gnu::noinline]] void replace_bullets(std::size_t oldest) {
        for (std::size_t i = oldest; i < oldest + shots; i++) registry.destroy(entities[i]);
        for (std::size_t i = oldest; i < oldest + shots; i++)
            sprites.emplace(spawn(i), Sprite{{1}});
    }

    template <typename Component> using storage = entt::storage_for_t<Component>;

    entt::registry registry;
    storage<Position> &positions = registry.storage<Position>();
    storage<Velocity> &velocities = registry.storage<Velocity>();
    storage<Sprite> &sprites = registry.storage<Sprite>();
    storage<Burning> &fires = registry.storage<Burning>();
    storage<Squad> &leaders = registry.storage<Squad>();
    storage<Soldier> &members = registry.storage<Soldier>();
    decltype(registry.group<Position, Velocity>()) movers = registry.group<Position, Velocity>();
    decltype(registry.group<Sprite>(entt::get<>, entt::exclude<Burning>)) unburnt =
        registry.group<Sprite>(entt::get<>, entt::exclude<Burning>);
    decltype(registry.group<Burning>(entt::get<Sprite>)) alight =
        registry.group<Burning>(entt::get<Sprite>);
    std::vector<entt::entity> entities{population};
};

class dice {
  public:
    picks draw(std::size_t frame, const game &world) {
        picks chosen;
        chosen.looked_up = some(everyone, lookups);
        for (const std::uint32_t place : some(everyone, toggles)) {
            (world.burns(place) ? chosen.doused : chosen.lit).push_back(place);
        }
        for (const std::uint32_t place : some(army, transfers + frame % 2)) {
            chosen.transferred.emplace_back(place, first_squad + random() % squads);
        }
        return chosen;
    }

  private:
    static std::vector<std::uint32_t> places_from(std::uint32_t first) {
        std::vector<std::uint32_t> places(population - first);
        std::iota(places.begin(), places.end(), first);
        return places;
    }

    std::vector<std::uint32_t> some(std::vector<std::uint32_t> &places, std::size_t count) {
        for (std::size_t i = 0; i < count; i++) {
            std::swap(places[i], places[i + random() % (places.size() - i)]);
        }
        return {places.data(), places.data() + count};
    }

    std::mt19937 random;
    std::vector<std::uint32_t> everyone = places_from(0), army = places_from(first_soldier);
};

volatile std::uint64_t sink;

} /* namespace */

int main() {
    game world;
    dice chance;
    std::chrono::duration<double, std::micro> taken{};
    for (std::size_t frame = 0; frame < frames; frame++) {
        const picks chosen = chance.draw(frame, world);
        const auto start = std::chrono::steady_clock::now();
        sink = world.play(frame, chosen);
        taken += std::chrono::steady_clock::now() - start;
    }
    std::printf("plain-game %.1f\n", taken.count() / frames);
}
