/* The value of an owning type. */
#ifndef ADAPTERS_ENTT_OWNED_HPP
#define ADAPTERS_ENTT_OWNED_HPP

#include <ecsuite/ownership.h>

#include <cstdint>
#include <utility>

class owned_value {
  public:
    static inline const ecsuite_ledger *ledger;

    explicit owned_value(std::int32_t resource = 0) : number{resource} {
        ledger->made(number);
    }
    owned_value(const owned_value &other) : owned_value{other.number} {}
    owned_value(owned_value &&other) noexcept : number{std::exchange(other.number, 0)} {}

    owned_value &operator=(owned_value other) noexcept {
        std::swap(number, other.number);
        return *this;
    }

    ~owned_value() {
        ledger->dropped(number);
        /* A compiler drops a plain store to an object whose life is ending. */
        *static_cast<volatile std::int32_t *>(&number) = ECSUITE_DROPPED;
    }

  private:
    std::int32_t number;
};

#endif
