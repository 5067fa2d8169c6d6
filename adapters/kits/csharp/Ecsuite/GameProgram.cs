using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

namespace Ecsuite;

/// <summary>The steps of a game, with its clock and digests. The suite's docs/game-steps.md has the format.</summary>
internal sealed class GameProgram
{
    private const int HeadWords = 3;

    private readonly int[] words;
    private readonly long[] clock;
    private readonly uint[] digests;
    private uint digest;

    // In the order of their numbers.
    private enum Step
    {
        Clock, Spawn, Destroy, Add, Remove, Move, RunSystem, LookUp, Read, Reparent, Propagate, Retarget, Follow,
        EndFrame, Reserve,
    }

    public GameProgram(string path)
    {
        using FileStream file = File.OpenRead(path);
        words = new int[file.Length / sizeof(int)];
        file.ReadExactly(MemoryMarshal.AsBytes(words.AsSpan()));
        int readings = 0;
        for (int head = 0; head < words.Length; head = After(head))
        {
            readings += (Step)words[head] == Step.Clock ? 1 : 0;
        }
        clock = new long[readings];
        digests = new uint[readings];
    }

    /// <summary>The play began at that Stopwatch timestamp.</summary>
    public JsonObject Run(ISteps steps, long began)
    {
        double nanosecondsPerTick = 1e9 / Stopwatch.Frequency;
        digest = 0;
        for (int head = 0, readings = 0; head < words.Length; head = After(head))
        {
            if ((Step)words[head] == Step.Clock)
            {
                clock[readings] = (long)((Stopwatch.GetTimestamp() - began) * nanosecondsPerTick);
                digests[readings++] = digest;
            }
            else
            {
                Take(steps, head);
            }
        }
        return new JsonObject { ["clock"] = new JsonArray([.. clock]), ["digests"] = new JsonArray([.. digests]) };
    }

    private int After(int head) => head + HeadWords + (words[head + 2] * (Step)words[head] switch
    {
        Step.Spawn => Unsafe.SizeOf<Birth>() / sizeof(int),
        Step.Add or Step.Reparent or Step.Retarget => Unsafe.SizeOf<Change>() / sizeof(int),
        _ => 1,
    });

    private void Take(ISteps steps, int head)
    {
        int argument = words[head + 1];
        ReadOnlySpan<int> items = words.AsSpan((head + HeadWords)..After(head));
        ReadOnlySpan<Change> changes = MemoryMarshal.Cast<int, Change>(items);
        switch ((Step)words[head])
        {
            case Step.Spawn: steps.Spawn(argument, MemoryMarshal.Cast<int, Birth>(items)); break;
            case Step.Destroy: steps.Destroy(argument == 1, items); break;
            case Step.Add: steps.Add(argument, changes); break;
            case Step.Remove: steps.Remove(argument, items); break;
            case Step.Move: Fold(steps.Move()); break;
            case Step.RunSystem: Fold(steps.RunSystem(argument)); break;
            case Step.LookUp: Fold(steps.LookUp(items)); break;
            case Step.Read: Fold(steps.Read(argument, items)); break;
            case Step.Reparent: steps.Reparent(changes); break;
            case Step.Propagate: Fold(steps.Propagate()); break;
            case Step.Retarget: steps.Retarget(argument, changes); break;
            case Step.Follow: Fold(steps.Follow(argument, items)); break;
            case Step.EndFrame: steps.EndFrame(); break;
            case Step.Reserve when argument == 0: break;
            case Step.Reserve: steps.Reserve(argument); break;
            default: throw new UnsupportedException($"its kit is too old for step {words[head]}");
        }
    }

    private void Fold(long tally) => digest = unchecked((digest * 31) + (uint)tally);
}
