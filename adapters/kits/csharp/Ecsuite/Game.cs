using System.Numerics;

namespace Ecsuite;

/// <summary>What a game is made of: ecsuite_game of the suite's ecsuite/game.h.</summary>
internal sealed record Game(
    int Entities, int Depth, int Relations, int Capacity, GameType[] Types, Shape[] Shapes, GameSystem[] Systems)
{
    /// <summary>Room for the library's handle of each entity's number. It does not count as memory.</summary>
    public ulong[] Handles { get; } = new ulong[Entities];
}

/// <summary>A value is Size / 4 words of 32 bits: the entity's value, then zeros. A tag has none.</summary>
internal sealed record GameType(int Size, bool Toggled, bool Churns, bool Switched);

internal sealed record Shape(int[] Types, int Depth);

internal sealed record GameSystem(int Reads, int[] With, int[] Without);

internal readonly record struct Birth(int Entity, int Parent, int Value, Vector3 Position, Vector3 Velocity);

/// <summary>To is a value, a parent or a target.</summary>
internal readonly record struct Change(int Entity, int To);
